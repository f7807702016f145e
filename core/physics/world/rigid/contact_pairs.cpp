#include "core/physics/world/rigid/contact_pairs.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/base/limits.hpp"
#include "core/physics/world/neighbours.hpp"

namespace locus {

ContactPairs::ContactPairs(const RigidBodies& bodies)
    : leastSkin_(smallRadius({bodies.radius.begin(), bodies.radius.end() - 1}) / 2),
      listedAt_(bodies.count),
      skin_(bodies.count) {
  rebuild(bodies, 0);
}

void ContactPairs::rebuild(const RigidBodies& bodies, double now) {
  std::vector<ContactPair> remembered;
  for (const ContactPair& pair : all) {
    if (!pair.resting && pair.lastHit == -infinity) continue;
    const ContactGeometry contact = bodies.geometry(pair.first, pair.second, now);
    if (pair.resting || contact.gap < rigid::forgottenGap * contact.reach)
      remembered.push_back(pair);
  }
  findPairs(bodies, now);
  for (std::uint32_t i = 0; i < bodies.count; ++i) {
    if (!bodies.isFree(i)) continue;
    bodies.world->walls.forEachWithin(
        listedAt_[i], bodies.radius[i] + skin_[i],
        [&](PartnerId wall, const WallGeometry&) { all.push_back({i, wall}); });
  }
  std::ranges::sort(all, {}, [](const ContactPair& pair) { return Pair{pair.first, pair.second}; });
  indexByBall(bodies.count);
  for (const ContactPair& old : remembered) {
    const bool firstHasFewer = isWall(old.second) || of(old.first).size() < of(old.second).size();
    for (const PairIndex index : of(firstHasFewer ? old.first : old.second)) {
      if (all[index].first == old.first && all[index].second == old.second) all[index] = old;
    }
  }
}

/// Doubles the lifetime of a list that came out short, and quarters it until a long one fits.
void ContactPairs::findPairs(const RigidBodies& bodies, double now) {
  std::vector<double> speeds(bodies.count);
  double squares = 0;
  for (std::uint32_t i = 0; i < bodies.count; ++i) {
    const Motion motion = bodies.at(i, now);
    listedAt_[i] = motion.position;
    speeds[i] = length(motion.velocity);
    squares += square(speeds[i]);
  }
  // A ball at rest may be hit, and then moves about as fast as the others.
  const double typicalSpeed = sqrt(squares / bodies.count);
  for (double& speed : speeds) speed += typicalSpeed;

  constexpr double mostGrowth = 1e18;  // Keeps the skins of a few lone balls finite.
  const double expectedSpeed = typicalSpeed + sqrt(bodies.gravity * leastSkin_);
  const double shortest = expectedSpeed > 0 ? leastSkin_ / expectedSpeed / 4 : 0;
  lifetime_ = std::clamp(lifetime_, shortest, mostGrowth * shortest);
  while (!tryToFindPairs(bodies, speeds)) {
    if (lifetime_ == 0) failTooCrowded();
    lifetime_ = lifetime_ > shortest ? lifetime_ / 4 : 0;
  }
  if (all.size() < rigid::fewPairsPerBall * bodies.count) lifetime_ *= 2;
}

bool ContactPairs::tryToFindPairs(const RigidBodies& bodies, std::span<const double> speeds) {
  std::vector<Disc> discs(bodies.count);
  for (std::uint32_t i = 0; i < bodies.count; ++i) {
    const double travel = (speeds[i] + length(bodies.acceleration[i]) * lifetime_ / 2) * lifetime_;
    skin_[i] = bodies.isFree(i) ? leastSkin_ + travel : 0;
    discs[i] = {listedAt_[i], bodies.radius[i] + skin_[i], i};
  }
  const Neighbours neighbours(std::move(discs));
  std::vector<Pair> pairs;
  const std::size_t most =
      lifetime_ > 0 ? rigid::manyPairsPerBall * bodies.count : limits::nearbyPairs;
  if (!neighbours.findPairs(0, bodies.count, pairs, std::min(most, limits::nearbyPairs))) {
    return false;
  }
  all.clear();
  for (const Pair pair : pairs) {
    const auto [a, b] =
        std::minmax(neighbours.discs()[pair.first].id, neighbours.discs()[pair.second].id);
    if (bodies.isFree(a) || bodies.isFree(b)) all.push_back({a, b});
  }
  return true;
}

void ContactPairs::indexByBall(std::uint32_t count) {
  const auto forEachBall = [&](const auto& visit) {
    for (PairIndex index = 0; index < all.size(); ++index) {
      visit(all[index].first, index);
      if (!isWall(all[index].second)) visit(all[index].second, index);
    }
  };
  starts_.assign(count + 1, 0);
  forEachBall([&](PartnerId ball, PairIndex) { ++starts_[ball]; });
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  members_.resize(starts_.back());
  forEachBall([&](PartnerId ball, PairIndex index) { members_[--starts_[ball]] = index; });
}

double ContactPairs::timeInSkin(const RigidBodies& bodies, std::uint32_t ball, double now) const {
  if (!bodies.isFree(ball)) return infinity;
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
