#include "core/physics/world/rigid/links.hpp"

#include <algorithm>
#include <numeric>

#include "core/base/limits.hpp"
#include "core/physics/world/neighbours.hpp"

namespace locus {
namespace {

/// Pairs for each ball: with fewer the margins widen, and with more they narrow.
constexpr std::size_t fewPairs = 3;
constexpr std::size_t manyPairs = 12;

}  // namespace

Links::Links(const Flights& flights)
    : leastMargin_(smallRadius({flights.radius.begin(), flights.radius.end() - 1}) / 2) {}

void Links::renew(const Flights& flights, double recent) {
  std::vector<Link> remembered;
  std::ranges::copy_if(all, std::back_inserter(remembered),
                       [&](const Link& link) { return link.resting || link.lastHit >= recent; });

  const double speed = flights.typicalSpeed();
  const double pace = speed + sqrt(length(flights.world->gravity) * leastMargin_);
  const double brief = pace > 0 ? leastMargin_ / pace / 4 : 0;
  lookAhead_ = std::clamp(lookAhead_, brief, 1e18 * brief);
  while (!search(flights, speed)) {
    if (lookAhead_ == 0) failTooCrowded();
    lookAhead_ = lookAhead_ > brief ? lookAhead_ / 4 : 0;
  }
  if (all.size() < fewPairs * flights.count) lookAhead_ *= 2;

  for (std::uint32_t i = 0; i < flights.count; ++i) {
    if (flights.inverseMass[i] == 0) continue;
    forWallsWithin(flights.world->box, anchor_[i], flights.radius[i] + margin_[i],
                   [&](PartnerId wall, double) { all.push_back({i, wall}); });
  }
  index(flights.count);
  for (const Link& old : remembered) {
    const bool shorter = isWall(old.second) || of(old.first).size() < of(old.second).size();
    for (const std::uint32_t place : of(shorter ? old.first : old.second)) {
      if (all[place].first == old.first && all[place].second == old.second) all[place] = old;
    }
  }
}

bool Links::search(const Flights& flights, double typicalSpeed) {
  anchor_ = flights.position;
  margin_.assign(flights.count, 0);
  std::vector<Disc> discs(flights.count);
  for (std::uint32_t i = 0; i < flights.count; ++i) {
    if (flights.inverseMass[i] > 0) {
      const double speed = length(flights.velocity[i]) + typicalSpeed;
      margin_[i] =
          leastMargin_ + (speed + length(flights.acceleration[i]) * lookAhead_ / 2) * lookAhead_;
    }
    discs[i] = {anchor_[i], flights.radius[i] + margin_[i], i};
  }
  const Neighbours neighbours(std::move(discs));
  std::vector<Pair> pairs;
  const std::size_t most = lookAhead_ > 0 ? manyPairs * flights.count : limits::nearbyPairs;
  if (!neighbours.findPairs(0, flights.count, pairs, std::min(most, limits::nearbyPairs)))
    return false;

  all.clear();
  for (const Pair pair : pairs) {
    const auto [a, b] =
        std::minmax(neighbours.discs()[pair.first].id, neighbours.discs()[pair.second].id);
    if (flights.inverseMass[a] + flights.inverseMass[b] > 0) all.push_back({a, b});
  }
  return true;
}

void Links::index(std::uint32_t count) {
  const auto forEachEnd = [&](const auto& visit) {
    for (std::uint32_t place = 0; place < all.size(); ++place) {
      visit(all[place].first, place);
      if (!isWall(all[place].second)) visit(all[place].second, place);
    }
  };
  starts_.assign(count + 1, 0);
  forEachEnd([&](PartnerId ball, std::uint32_t) { ++starts_[ball]; });
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  members_.resize(starts_.back());
  forEachEnd([&](PartnerId ball, std::uint32_t place) { members_[--starts_[ball]] = place; });
}

double Links::timeLeft(const Flights& flights, std::uint32_t ball) const {
  if (flights.inverseMass[ball] == 0) return infinity;
  const double room = margin_[ball] - length(flights.position[ball] - anchor_[ball]);
  if (room <= 0) return 0;
  const double speed = length(flights.velocity[ball]);
  return 2 * room / (speed + sqrt(square(speed) + 2 * length(flights.acceleration[ball]) * room));
}

}  // namespace locus
