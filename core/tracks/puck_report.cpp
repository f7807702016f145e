#include "core/tracks/puck_report.hpp"

#include <algorithm>
#include <tuple>

#include "core/base/text.hpp"
#include "core/base/unicode.hpp"
#include "core/shot/setup.hpp"

namespace locus {

namespace {

struct Side {
  Vec2 velocity;
  Vec2 error;
  std::optional<Estimate> spin;
};

PuckState stateOf(std::string name, const Side& side, const Body& body, double inertia) {
  // The errors are along and across the path.
  const Vec2 along = unit(side.velocity);
  const Estimate x{side.velocity.x, std::hypot(side.error.x * along.x, side.error.y * along.y)};
  const Estimate y{side.velocity.y, std::hypot(side.error.x * along.y, side.error.y * along.x)};
  const auto times = [](const Estimate& one, double factor) {
    return Estimate{one.value * factor, one.error * factor};
  };
  const Estimate rim = times(side.spin.value_or(Estimate{}), body.radius);
  const Estimate energy{
      (squaredLength(side.velocity) + inertia * square(rim.value)) / 2,
      std::hypot(length(side.velocity) * side.error.x, inertia * rim.value * rim.error)};
  return {std::move(name),
          {x, y},
          {times(x, body.mass), times(y, body.mass)},
          side.spin,
          times(energy, body.mass)};
}

}  // namespace

std::array<PuckState, 4> puckStates(const Measurement& shot) {
  const auto& [striker, target] = std::tie(shot.collision.striker, shot.collision.target);
  const Pucks& pucks = shot.pucks;
  const double reach = pucks.reach.value_or(shot.collision.distance());
  const Body first{pucks.strikerMass, reach * pucks.strikerShareOfReach};
  const Body second{pucks.targetMass, reach - first.radius};
  return {stateOf("striker before", {striker.incoming, striker.incomingError, striker.spinBefore},
                  first, pucks.inertia),
          stateOf("striker after", {striker.outgoing, striker.outgoingError, striker.spinAfter},
                  first, pucks.inertia),
          stateOf("target before", {target.incoming, target.incomingError, target.spinBefore},
                  second, pucks.inertia),
          stateOf("target after", {target.outgoing, target.outgoingError, target.spinAfter}, second,
                  pucks.inertia)};
}

std::string withError(const Estimate& estimate) {
  if (!(estimate.error > 0)) return rough(estimate.value, 4);
  constexpr double mostDecimals = 6;
  if (const double decimals = -std::floor(std::log10(estimate.error));
      decimals >= 0 && decimals <= mostDecimals) {
    return fixed(estimate.value, static_cast<int>(decimals)) + " ± " +
           fixed(estimate.error, static_cast<int>(decimals));
  }
  const double digits = std::floor(std::log10(greater(abs(estimate.value), estimate.error))) -
                        std::floor(std::log10(estimate.error)) + 1;
  return rough(estimate.value, static_cast<int>(std::clamp(digits, 1.0, 6.0))) + " ± " +
         rough(estimate.error, 1);
}

std::vector<std::array<std::string, 7>> puckTable(const Measurement& shot) {
  const std::string speed = shot.lengthUnit.empty() ? "" : ", " + printable(shot.lengthUnit) + "/s";
  std::vector<std::array<std::string, 7>> rows{
      {"", "vx" + speed, "vy" + speed, "px", "py", "spin, rad/s", "energy"}};
  for (const PuckState& state : puckStates(shot)) {
    rows.push_back({state.name, withError(state.velocity[0]), withError(state.velocity[1]),
                    withError(state.momentum[0]), withError(state.momentum[1]),
                    state.spin ? withError(*state.spin) : "not seen", withError(state.energy)});
  }
  return rows;
}

}  // namespace locus
