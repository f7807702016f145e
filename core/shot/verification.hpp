#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "core/shot/sweep.hpp"
#include "core/shot/theory.hpp"

namespace locus {

enum class MissCause : std::uint8_t {
  UnequalMasses,
  Restitution,
  Friction,
  MovingTarget,
  Relativity,
  NumericalError,
  NothingMeasured
};

constexpr auto choiceNames(MissCause /*type*/) {
  return std::to_array<std::string_view>({"unequal-masses", "restitution", "friction",
                                          "moving-target", "relativity", "numerical-error",
                                          "nothing-measured"});
}

/// The largest of a quantity over a sweep, and the shot that gave it.
struct Worst {
  double size = 0;
  Shot shot;
  theory::Prediction expected;
  Setup setup;
};

/// Whether the 90-degree rule held over a sweep. "Expected" is what the reference solution gives.
struct Verification {
  Angle tolerance;
  std::size_t shots = 0;
  std::size_t measured = 0;     ///< Shots that have a separation.
  std::size_t stuck = 0;        ///< Shots in which the balls joined.
  std::size_t steppedOver = 0;  ///< Hits that fell between two steps, and came out as misses.

  std::optional<Worst> fromRightAngle;   ///< Degrees: the separation from 90.
  std::optional<Worst> separationError;  ///< Degrees: the separation from the expected one.
  std::optional<Worst> directionError;  ///< Degrees: either ball's direction from its expected one.
  std::optional<Worst> energyError;     ///< Relative: the energy change from the expected one.
  std::optional<Worst> momentumError;   ///< Relative. Only rounding, so it is no check.
  std::optional<Worst> angularMomentumError;  ///< Relative.

  /// The shot to quote: of those expected to miss 90, the nearest to a half-ball hit.
  std::optional<Worst> example;

  std::vector<MissCause> causes;  ///< Empty when the rule holds.

  [[nodiscard]] bool holds() const { return causes.empty(); }

  /// For equal masses a relative error in energy bends the separation by at least as many
  /// radians, so that is the tolerance for energy and angular momentum.
  [[nodiscard]] double relativeTolerance() const { return tolerance.radians(); }
};

Verification verify(const SweepAxis& axis, Angle tolerance, Threads threads,
                    const Progress& progress);

}  // namespace locus
