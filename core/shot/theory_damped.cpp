#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

#include "core/shot/theory.hpp"
#include "core/shot/theory_ode.hpp"

namespace locus::theory {

// Speeds are in units of the striker's, overlaps in units of the head-on overlap, and times in the
// ratio of the two. The force is central, so the angular momentum stays that of the offset.
Prediction damped(const Hit& hit, const Potential& potential, double restitution,
                  double tolerance) {
  enum Variable : std::uint8_t { Overlap, Approach, Turn, ImpulseAlong, ImpulseAcross, Count };
  using State = std::array<double, Count>;

  const double offset = std::abs(hit.offset) / hit.reach;
  const double depth = potential.headOnOverlap() / hit.reach;
  const double half = (potential.exponent + 1) / 2;
  const double damping = 2 * half * dampingRatio(restitution);

  // The force is overlap^(half - 1) times this, so the contact ends when this reaches zero.
  const auto pushing = [&](const State& state) {
    const double overlap = state[Overlap];
    return half * std::copysign(std::pow(std::abs(overlap), half), overlap) +
           damping * state[Approach];
  };
  const auto equations = [&](const State& state, State& rate, double /*time*/) {
    const double distance = 1 - depth * state[Overlap];
    const double force = std::pow(std::max(state[Overlap], 0.0), half - 1) * pushing(state);
    rate[Overlap] = state[Approach];
    rate[Approach] = -force - depth * offset * offset / (distance * distance * distance);
    rate[Turn] = depth * offset / (distance * distance);
    rate[ImpulseAlong] = force * std::cos(state[Turn]);
    rate[ImpulseAcross] = force * std::sin(state[Turn]);
  };

  const double cut = cutAngle(hit);
  const double approach = std::cos(cut);
  // A graze is ended by the spring or by the balls passing each other, whichever is sooner.
  const double duration = std::min(std::pow(approach, 1 / half - 1), approach / depth);
  // A fractional power of the overlap is not smooth at zero, so steps near there must be short.
  const auto longestStep = [&](const State& state) {
    constexpr double fraction = 0.3;
    const double toEdge = half == 1 ? duration : state[Overlap] / std::abs(state[Approach]);
    return fraction * std::clamp(toEdge, std::pow(tolerance, 0.8) * duration, duration);
  };
  State state{0, approach, 0, 0, 0};
  integrateUntil(equations, state, pushing, longestStep, tolerance,
                 std::min(approach, 1.0) * std::min(duration, 1.0));

  const double direction = cut + std::atan2(state[ImpulseAcross], state[ImpulseAlong]);
  const double impulse = std::hypot(state[ImpulseAlong], state[ImpulseAcross]);
  return afterImpulse(hit, direction, impulse / std::cos(direction) - 1);
}

}  // namespace locus::theory
