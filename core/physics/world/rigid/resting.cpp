#include "core/physics/world/rigid/resting.hpp"

#include <algorithm>
#include <utility>

namespace locus {
namespace {

constexpr std::uint32_t repeatsToRest = 3;
constexpr std::uint32_t mostRattles = 900'000;
/// A large pile is not solved to the end in one slice: its loads carry over to the next.
constexpr std::size_t leastSweeps = 30;
constexpr std::size_t workPerSlice = 5000;
constexpr std::size_t placeSweeps = 10;

std::uint32_t counted(std::uint32_t count, bool again) {
  return again ? std::min(count + 1, mostRattles) : 1;
}

/// Elastic balls wedged between walls would hit for ever, at full speed, in no time at all. But a
/// light ball does turn a heavy one back, in pi / 2 x sqrt(their ratio of masses) hits.
std::uint32_t rattlesToJam(const World& world) {
  double lightest = infinity;
  double total = 0;
  for (const Ball& ball : world.balls) {
    if (ball.fixed) continue;
    lightest = lesser(lightest, ball.mass);
    total += ball.mass;
  }
  return static_cast<std::uint32_t>(lesser(2000 + 2 * sqrt(total / lightest), 1.0 * mostRattles));
}

}  // namespace

Resting::Resting(const Flights& flights)
    : smallest_(*std::min_element(flights.radius.begin(), flights.radius.end() - 1)),
      // A few balls can afford shorter slices than a pile.
      slop_(5e-5 * smallest_ * lesser(1.0, flights.count / 200.0)),
      rattlesToJam_(rattlesToJam(*flights.world)) {
  adapt(flights);
}

void Resting::adapt(const Flights& flights) {
  const double moving = smallest_ / (4 * flights.typicalSpeed());
  const double falling = sqrt(slop_ / length(flights.world->gravity));
  slice_ = std::min({moving, falling, 1e100});
}

bool Resting::absorbs(Link& link, double now, double approach) const {
  const double since = now - link.lastHit;
  link.repeats = counted(link.repeats, since <= recent());
  link.rattles = counted(link.rattles, since * approach <= slop_);
  link.lastHit = now;
  const bool slow = approach <= slowSpeed();
  if (slow && link.repeats >= repeatsToRest) link.resting = true;
  return (slow && link.resting) || link.rattles >= rattlesToJam_;
}

bool Resting::jams(const Link& link, double now) const {
  return link.rattles >= rattlesToJam_ / 2 && now - link.lastHit <= slice_;
}

bool Resting::support(Flights& flights, std::span<Link> links) {
  const Vec2 gravity = flights.world->gravity;
  for (std::uint32_t i = 0; i < flights.count; ++i) {
    flights.acceleration[i] = flights.inverseMass[i] > 0 ? gravity : Vec2{};
  }
  speeds_.clear();
  places_.clear();
  resting_.clear();
  double deepest = 0;
  for (Link& link : links) {
    if (!link.resting && flights.since[link.first] - link.lastHit > recent()) continue;
    auto [gap, constraint] = flights.clearance(link.first, link.second);
    // For `places_` the parting is a displacement. Pairs that only rattle must not be pressed in.
    constraint.leastParting = lesser(-gap, 4 * slop_);
    if (gap <= 4 * slop_) places_.push_back(constraint);
    // A pair that has been pressed together rests too, or its neighbours would go on pressing.
    link.resting = gap <= (link.resting ? 4 * slop_ : -slop_) &&
                   flights.bodies().parting(constraint) <= slowSpeed();
    if (!link.resting) {
      link.load = 0;
      continue;
    }
    resting_.push_back(&link);
    deepest = greater(deepest, -gap);

    // A gap may close within the slice. An overlap that lifting has not cured is pushed out gently,
    // which builds up the load that was lacking.
    constraint.leastParting = -greater(gap, 0.0) / slice_;
    if (gravity != Vec2{}) {  // Without it no load lasts.
      constraint.leastParting += std::clamp(-gap - slop_, 0.0, 5 * slop_) / (10 * slice_);
      constraint.impulse = link.load * slice_;
    }
    speeds_.push_back(constraint);
  }

  // A supported ball takes the slice's gravity at once, and then moves in a straight line.
  for (const Constraint& pair : speeds_) {
    for (const std::uint32_t body : {pair.first, pair.second}) {
      flights.velocity[body] += std::exchange(flights.acceleration[body], {}) * slice_;
    }
  }
  // A pile that sinks, as a tall one of very unequal masses does, is given more work.
  const auto effort = static_cast<std::size_t>(std::clamp(deepest / (2 * slop_), 1.0, 20.0));
  const std::size_t sweeps = effort * workPerSlice / (speeds_.size() + 1);
  satisfy(speeds_, flights.bodies(), 1e-7 * slowSpeed(), std::max(leastSweeps, sweeps));
  for (std::size_t i = 0; i < resting_.size(); ++i) resting_[i]->load = speeds_[i].impulse / slice_;

  // What has sunk is lifted without being given speed.
  std::vector<Vec2> lift(flights.position.size());
  satisfy(places_, {lift, flights.inverseMass}, 1e-2 * slop_,
          std::max(placeSweeps, effort > 1 ? sweeps : 0));
  for (std::size_t i = 0; i < lift.size(); ++i) flights.position[i] += lift[i];
  return !resting_.empty();
}

}  // namespace locus
