#pragma once

#include <array>
#include <cstddef>
#include <string_view>

#include "core/physics/encounter.hpp"

namespace locus {

/// Tenth order: leapfrog in 1 to 5 substeps, extrapolated to a substep of zero (Gragg, 1965;
/// Bulirsch and Stoer, 1966). That needs a smooth force, so it works on one contact at a time,
/// from first touch to parting; see located_contact.hpp.
struct Precise {
  static constexpr std::string_view name = "precise";
  static constexpr int stages = 5;

  template <ForceLaw Law, class Real>
  static Relative<Real> step(const Encounter<Law, Real>& encounter, const Relative<Real>& from,
                             const Real& dt) {
    // Only the changes are extrapolated, since the weights magnify rounding.
    Relative<Real> change;
    for (int substeps = 1; substeps <= stages; ++substeps) {
      const Relative<Real> trial = leapfrog(encounter, from, dt * (1.0 / substeps), substeps);
      change.shift += trial.shift * weight(substeps);
      change.kick += trial.kick * weight(substeps);
    }
    return {from.shift + change.shift, from.kick + change.kick};
  }

private:
  /// Leapfrog is symmetric in time, so its error is a series in even powers of the substep. These
  /// are Lagrange's weights for a polynomial in 1 / substeps^2, at zero.
  static constexpr double weight(int substeps) {
    double numerator = 1;
    double denominator = 1;
    for (int other = 1; other <= stages; ++other) {
      if (other == substeps) continue;
      numerator *= substeps * substeps;
      denominator *= substeps * substeps - other * other;
    }
    return numerator / denominator;
  }

  /// The change over `count` substeps of drift, kick, drift.
  template <ForceLaw Law, class Real>
  static Relative<Real> leapfrog(const Encounter<Law, Real>& encounter, const Relative<Real>& from,
                                 const Real& dt, int count) {
    const Vector<Real> start = encounter.velocity(from);
    const Real half = dt * 0.5;
    Relative<Real> change{.shift = start * half, .kick = {}};
    for (int i = 1; i <= count; ++i) {
      change.kick += encounter.centredKick(from.shift + change.shift, start + change.kick, dt);
      change.shift += (start + change.kick) * (i == count ? half : dt);
    }
    return change;
  }
};

}  // namespace locus
