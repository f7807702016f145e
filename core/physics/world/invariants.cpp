#include "core/physics/world/invariants.hpp"

#include <algorithm>
#include <utility>

#include "core/base/limits.hpp"
#include "core/base/ranges.hpp"
#include "core/physics/world/neighbours.hpp"

namespace locus {

Invariants invariantsOfEach(const World& world, std::span<const Motion> motions) {
  Invariants sums;
  for (std::size_t i = 0; i < motions.size(); ++i) {
    const Ball& ball = world.balls[i];
    if (ball.fixed) continue;
    const auto& [position, velocity, spin, angle, rolling] = motions[i];
    sums.kinetic += ball.mass * squaredLength(velocity) / 2;
    sums.rotational += world.inertiaOf(ball) * ball.mass *
                       (square(ball.radius * spin) + squaredLength(rolling)) / 2;
    sums.gravitational -= ball.mass * dot(world.gravity, position);
    sums.workByGravity += ball.mass * dot(world.gravity, position - ball.start.position);
    sums.momentum += velocity * ball.mass;
    sums.momentumScale += length(velocity) * ball.mass;
    if (world.material.isRigid()) continue;
    world.walls.forEachTouching(position, ball.radius, [&](PartnerId, const WallGeometry& at) {
      sums.stored += world.material.storedEnergy(ball.radius - at.distance);
    });
  }
  return sums;
}

Invariants invariantsOf(const World& world, std::span<const Motion> motions) {
  Invariants sums = invariantsOfEach(world, motions);
  if (world.material.isRigid()) return sums;
  for (const Overlap& overlap : overlapsOf(world, motions)) {
    sums.stored += world.material.storedEnergy(overlap.depth);
  }
  return sums;
}

double liftingEnergy(const World& world) {
  double sum = 0;
  for (const Ball& ball : world.balls) {
    if (!ball.fixed) sum += ball.mass * length(world.gravity) * ball.radius;
  }
  return sum;
}

std::vector<Motion> startingMotions(const World& world) {
  std::vector<Motion> motions = transformed(world.balls, &Ball::start);
  return motions;
}

std::vector<Overlap> overlapsOf(const World& world, std::span<const Motion> motions) {
  std::vector<Disc> discs(motions.size());
  for (std::uint32_t i = 0; i < discs.size(); ++i) {
    discs[i] = {motions[i].position, world.balls[i].radius, i};
  }
  const Neighbours neighbours(std::move(discs));
  std::vector<Pair> pairs;
  if (!neighbours.findPairs(0, motions.size(), pairs, limits::nearbyPairs)) failTooCrowded();

  std::vector<Overlap> overlaps;
  for (const Pair pair : pairs) {
    const Disc& a = neighbours.discs()[pair.first];
    const Disc& b = neighbours.discs()[pair.second];
    if (world.balls[a.id].fixed && world.balls[b.id].fixed) continue;
    overlaps.push_back({std::min(a.id, b.id), std::max(a.id, b.id),
                        a.radius + b.radius - length(a.centre - b.centre)});
  }
  return overlaps;
}

}  // namespace locus
