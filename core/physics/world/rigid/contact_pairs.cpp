#include "core/physics/world/rigid/contact_pairs.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/base/limits.hpp"
#include "core/physics/world/neighbours.hpp"

namespace locus {

namespace {

Pair partnersOf(const ContactPair& pair) {
  return {pair.first, pair.second};
}

std::vector<Disc> fixedDiscs(const RigidBodies& bodies) {
  std::vector<Disc> discs;
  for (std::uint32_t i = 0; i < bodies.count; ++i) {
    if (!bodies.isFree(i)) discs.push_back({bodies.position[i], bodies.radius[i], i});
  }
  return discs;
}

}  // namespace

ContactPairs::ContactPairs(const RigidBodies& bodies)
    : leastSkin_(smallRadius({bodies.radius.begin(), bodies.radius.end() - 1}) / 2),
      listedAt_(bodies.count),
      skin_(bodies.count),
      fixed_(fixedDiscs(bodies)),
      lists_(bodies.count) {
  rebuild(bodies, 0);
}

void ContactPairs::rebuild(const RigidBodies& bodies, double now) {
  if (bodies.world->table && bodies.count <= rigid::fewTableBalls) return listEveryPair(bodies);
  std::vector<ContactPair> remembered;
  for (const ContactPair& pair : all) {
    if (!pair.resting && pair.lastHit == -infinity) continue;
    const ContactGeometry contact = bodies.geometry(pair.first, pair.second, now);
    if (pair.resting || contact.gap < rigid::forgottenGap * contact.reach)
      remembered.push_back(pair);
  }
  findPairs(bodies, now);
  for (const std::uint32_t i : bodies.free) {
    bodies.world->walls.forEachWithin(
        listedAt_[i], bodies.radius[i] + skin_[i],
        [&](PartnerId wall, const WallGeometry&) { all.push_back({i, wall}); });
  }
  std::ranges::sort(all, {}, partnersOf);
  indexByBall(bodies);
  auto pair = all.begin();
  for (const ContactPair& old : remembered) {
    while (pair != all.end() && partnersOf(*pair) < partnersOf(old)) ++pair;
    if (pair != all.end() && partnersOf(*pair) == partnersOf(old)) *pair = old;
  }
}

void ContactPairs::listEveryPair(const RigidBodies& bodies) {
  const Walls& walls = bodies.world->walls;
  all.clear();
  all.reserve(bodies.count * (bodies.count / 2 + 4 + walls.segments.size()));
  for (PartnerId first = 0; first < bodies.count; ++first) {
    skin_[first] = infinity;
    for (PartnerId second = first + 1; second < bodies.count; ++second) {
      if (bodies.isFree(first) || bodies.isFree(second)) all.push_back({first, second});
    }
    for (PartnerId wall = walls.box ? firstWall : firstSegment;
         bodies.isFree(first) && wall < firstSegment + walls.segments.size(); ++wall)
      all.push_back({first, wall});
  }
  indexByBall(bodies);
}

/// Doubles the lifetime of a list that came out short, and quarters it until a long one fits.
void ContactPairs::findPairs(const RigidBodies& bodies, double now) {
  if (bodies.free.empty()) return;
  std::vector<double> speeds;
  speeds.reserve(bodies.free.size());
  double squares = 0;
  for (const std::uint32_t i : bodies.free) {
    const Motion motion = bodies.at(i, now);
    listedAt_[i] = motion.position;
    squares += square(speeds.emplace_back(length(motion.velocity)));
  }
  // A ball at rest may be hit, and then moves about as fast as the others.
  const double typicalSpeed = sqrt(squares / static_cast<double>(speeds.size()));
  for (double& speed : speeds) speed += typicalSpeed;

  constexpr double mostGrowth = 1e18;  // Keeps the skins of a few lone balls finite.
  const double expectedSpeed = typicalSpeed + sqrt(bodies.gravity * leastSkin_);
  const double shortest = expectedSpeed > 0 ? leastSkin_ / expectedSpeed / 4 : 0;
  lifetime_ = std::clamp(lifetime_, shortest, mostGrowth * shortest);
  while (!tryToFindPairs(bodies, speeds)) {
    if (lifetime_ == 0) failTooCrowded();
    lifetime_ = lifetime_ > shortest ? lifetime_ / 4 : 0;
  }
  if (all.size() < rigid::fewPairsPerBall * bodies.free.size()) lifetime_ *= 2;
}

bool ContactPairs::tryToFindPairs(const RigidBodies& bodies, std::span<const double> speeds) {
  const std::size_t most =
      std::min(lifetime_ > 0 ? rigid::manyPairsPerBall * speeds.size() : limits::nearbyPairs,
               limits::nearbyPairs);
  std::vector<Disc> discs;
  discs.reserve(speeds.size());
  std::vector<Pair> withFixed;
  for (const std::uint32_t i : bodies.free) {
    skin_[i] = leastSkin_ +
               (speeds[discs.size()] + length(bodies.acceleration[i]) * lifetime_ / 2) * lifetime_;
    discs.push_back({listedAt_[i], bodies.radius[i] + skin_[i], i});
    fixed_.findOverlapping(discs.back(), withFixed);
    if (withFixed.size() > most) return false;
  }
  const Neighbours neighbours(std::move(discs));
  std::vector<Pair> pairs;
  if (!neighbours.findPairs(0, speeds.size(), pairs, most - withFixed.size())) return false;
  all.clear();
  const auto add = [&](PartnerId a, PartnerId b) {
    all.push_back({std::min(a, b), std::max(a, b)});
  };
  for (const Pair pair : pairs)
    add(neighbours.discs()[pair.first].id, neighbours.discs()[pair.second].id);
  for (const Pair pair : withFixed) add(pair.first, fixed_.discs()[pair.second].id);
  return true;
}

void ContactPairs::indexByBall(const RigidBodies& bodies) {
  const auto forEachFreeBall = [&](const auto& visit) {
    for (PairIndex index = 0; index < all.size(); ++index) {
      for (const PartnerId id : {all[index].first, all[index].second}) {
        if (bodies.isFree(bodies.bodyOf(id))) visit(lists_[id], index);
      }
    }
  };
  for (const std::uint32_t ball : bodies.free) lists_[ball] = {};
  forEachFreeBall([](List& list, PairIndex) { ++list.end; });
  std::uint32_t total = 0;
  for (const std::uint32_t ball : bodies.free) {
    total += lists_[ball].end;
    lists_[ball] = {total, total};
  }
  members_.resize(total);
  forEachFreeBall([&](List& list, PairIndex index) { members_[--list.begin] = index; });
}

double ContactPairs::timeInSkin(const RigidBodies& bodies, std::uint32_t ball, double now) const {
  if (!bodies.isFree(ball) || skin_[ball] == infinity) return infinity;
  const Motion motion = bodies.at(ball, now);
  const double room = skin_[ball] - length(motion.position - listedAt_[ball]);
  if (room <= 0) return 0;
  const double speed = length(motion.velocity);
  return 2 * room / (speed + sqrt(square(speed) + 2 * length(bodies.acceleration[ball]) * room));
}

void sortAndMerge(std::vector<PairIndex>& indices) {
  std::ranges::sort(indices);
  indices.erase(std::unique(indices.begin(), indices.end()), indices.end());
}

}  // namespace locus
