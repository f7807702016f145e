#pragma once

#include <array>
#include <string_view>

namespace locus {

/// The classical Runge-Kutta method (Kutta, 1901). It is fourth order for a smooth force, but the
/// kinks where a contact begins and ends bring that down to about two.
struct RungeKutta {
  static constexpr std::string_view name = "rk4";

  /// The weight of each of the four slopes in their mean.
  static constexpr std::array weights{1.0 / 6, 1.0 / 3, 1.0 / 3, 1.0 / 6};
  /// The fraction of the step that leads along each slope to the next. The last leads along the
  /// mean.
  static constexpr std::array fractions{0.5, 0.5, 1.0, 1.0};

  /// `System` needs `slope()`, which is the rate of change of its state, and `advance(slope, dt)`.
  template <class System, class Real>
  static void step(System& system, const Real& dt) {
    const System start = system;
    decltype(system.slope()) mean;
    for (std::size_t stage = 0; stage < weights.size(); ++stage) {
      const auto slope = system.slope();
      mean = mean.plus(slope, weights[stage]);
      system = start;
      system.advance(stage + 1 < weights.size() ? slope : mean, dt * fractions[stage]);
      system.updateForces();
    }
  }
};

}  // namespace locus
