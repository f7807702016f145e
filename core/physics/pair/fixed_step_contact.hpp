#pragma once

#include "core/physics/integrator.hpp"
#include "core/physics/pair/contact_equations.hpp"

namespace locus {

/// One contact as a system for the fixed-step integrators.
template <ForceLaw Law, class Real>
struct FixedStepContact {
  ContactEquations<Law, Real> equations;
  Relative<Real> state;
  Geometry<Real> at{};
  Vector<Real> acceleration{};

  void kick(const Real& dt) { state.kick += acceleration * dt; }
  void drift(const Real& dt) { state.shift += equations.velocity(state) * dt; }
  [[nodiscard]] Relative<Real> slope() const { return {equations.velocity(state), acceleration}; }
  void advance(const Relative<Real>& along, const Real& dt) { state = state.plus(along, dt); }
  void updateForces() {
    at = equations.geometryAtAnyDepth(state.shift);
    acceleration = at.normal * equations.clampedPush(at, state);
  }
};

/// Integrates one contact from the last grid point before it, `lead` before first touch, to the
/// first one after it. A graze that falls between two grid points leaves no kick at all.
template <FixedStep Scheme, ForceLaw Law, class Real, class Watcher = Unwatched>
ContactResult<Real> integrate(Scheme /*scheme*/, const ContactEquations<Law, Real>& equations,
                              const Real& lead, const Watcher& watch = {}) {
  const Real zero = 0.0;
  FixedStepContact<Law, Real> pair{equations, {.shift = equations.arrival * -lead, .kick = {}}};
  Real time = -lead;
  Real deepest = zero;
  Real dt = equations.parameters.dt;  // Zero in lanes that have parted.
  while (any(dt > zero)) {
    watch(time, dt, [&](const Real& part) {
      FixedStepContact<Law, Real> copy = pair;
      Scheme::step(copy, part);
      return copy.state;
    });
    Scheme::step(pair, dt);
    time = time + dt;
    deepest = greater(pair.at.overlap, deepest);
    dt = select(pair.at.overlap > zero || equations.approach(pair.at, pair.state) > zero, dt, zero);
  }
  return {pair.state, time, greater(time + equations.timeToPart(pair.state), zero), deepest};
}

}  // namespace locus
