#pragma once

#include <array>
#include <cstddef>
#include <string_view>
#include <utility>

#include "core/physics/pair/contact_equations.hpp"

namespace locus {

/// Twelfth order: leapfrog in 1 to 6 substeps, extrapolated to a substep of zero (Gragg, 1965;
/// Bulirsch and Stoer, 1966). That needs a smooth force, so it works on one contact at a time,
/// from first touch to parting; see event_located_contact.hpp. A linear spring takes the quicker
/// way of taylor_contact.hpp.
struct Precise {
  static constexpr std::string_view name = "precise";
  /// Each stage adds two to the order. Far shorter steps than usual do as well with fewer.
  template <int Stages = 6, ForceLaw Law, class Real>
  static Relative<Real> step(const ContactEquations<Law, Real>& equations,
                             const Relative<Real>& from, const Real& dt) {
    // Only the changes are extrapolated, since the weights magnify rounding.
    static constexpr std::array<double, Stages + 1> weight = weights<Stages>();
    Relative<Real> change;
    for (int substeps = 1; substeps <= Stages; ++substeps) {
      const Relative<Real> trial = leapfrog(equations, from, dt * (1.0 / substeps), substeps);
      change.shift += trial.shift * weight[static_cast<std::size_t>(substeps)];
      change.kick += trial.kick * weight[static_cast<std::size_t>(substeps)];
    }
    return {from.shift + change.shift, from.kick + change.kick};
  }

  /// The same for equations of first order, whose forces may depend on anything: Gragg's midpoint
  /// rule in 2 to 12 substeps. `State` needs `plus(other, weight)`.
  template <int Stages = 6, class Rate, class State>
  static State stepOf(const Rate& rate, const State& from, double dt) {
    static constexpr std::array<double, Stages + 1> weight = weights<Stages>();
    const State first = rate(from);
    State sum;
    for (int stage = 1; stage <= Stages; ++stage) {
      const double substep = dt / (2 * stage);
      State behind;
      State change = State().plus(first, substep);
      for (int i = 1; i < 2 * stage; ++i)
        behind = std::exchange(change, behind.plus(rate(from.plus(change, 1)), 2 * substep));
      sum = sum.plus(change, weight[static_cast<std::size_t>(stage)]);
    }
    return from.plus(sum, 1);
  }

private:
  /// Leapfrog is symmetric in time, so its error is a series in even powers of the substep. These
  /// are Lagrange's weights for a polynomial in 1 / substeps^2, at zero.
  template <int Stages>
  static constexpr std::array<double, Stages + 1> weights() {
    std::array<double, Stages + 1> all{};
    for (int substeps = 1; substeps <= Stages; ++substeps) {
      double numerator = 1;
      double denominator = 1;
      for (int other = 1; other <= Stages; ++other) {
        if (other == substeps) continue;
        numerator *= substeps * substeps;
        denominator *= substeps * substeps - other * other;
      }
      all[static_cast<std::size_t>(substeps)] = numerator / denominator;
    }
    return all;
  }

  /// The change over `count` substeps of drift, kick, drift.
  template <ForceLaw Law, class Real>
  static Relative<Real> leapfrog(const ContactEquations<Law, Real>& equations,
                                 const Relative<Real>& from, const Real& dt, int count) {
    const Vector<Real> start = equations.velocity(from);
    const Real half = dt * 0.5;
    Relative<Real> change{.shift = start * half, .kick = {}};
    for (int i = 1; i < count; ++i) {
      change.kick += equations.centredKick(from.shift + change.shift, start + change.kick, dt);
      change.shift += (start + change.kick) * dt;
    }
    change.kick += equations.centredKick(from.shift + change.shift, start + change.kick, dt);
    change.shift += (start + change.kick) * half;
    return change;
  }
};

}  // namespace locus
