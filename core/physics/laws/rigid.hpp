#pragma once

#include <string_view>

namespace locus {

/// Balls that do not deform. A hit is an impulse at one instant, so this is not a ForceLaw.
struct Rigid {
  static constexpr std::string_view name = "rigid";

  /// The impulse along the line of centres that just stops a pair's approach.
  static constexpr double stoppingImpulse(double reducedMass, double approach) {
    return reducedMass * approach;
  }

  /// A hit is the stopping impulse, and then `restitution` times as much again (Poisson).
  static constexpr double withRebound(double stopping, double restitution) {
    return (1 + restitution) * stopping;
  }
};

}  // namespace locus
