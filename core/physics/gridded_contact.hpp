#pragma once

#include "core/physics/encounter.hpp"
#include "core/physics/integrator.hpp"

namespace locus {

/// An encounter as a system for the fixed-step integrators.
template <ForceLaw Law, class Real>
struct GriddedContact {
  Encounter<Law, Real> encounter;
  Relative<Real> state;
  Geometry<Real> at{};
  Vector<Real> acceleration{};

  void kick(const Real& dt) { state.kick += acceleration * dt; }
  void drift(const Real& dt) { state.shift += encounter.velocity(state) * dt; }
  void updateForces() {
    at = encounter.geometry(state.shift);
    acceleration = at.normal * encounter.clampedPush(at, state);
  }
};

/// Integrates one contact from the last grid point before it, `lead` before first touch, to the
/// first one after it. A graze that falls between two grid points leaves no kick at all.
template <FixedStep Scheme, ForceLaw Law, class Real, class Watcher = Unwatched>
Passage<Real> integrate(Scheme /*scheme*/, const Encounter<Law, Real>& encounter, const Real& lead,
                        const Watcher& watch = {}) {
  const Real zero = 0.0;
  GriddedContact<Law, Real> pair{encounter, {.shift = encounter.arrival * -lead, .kick = {}}};
  Real time = -lead;
  Real deepest = zero;
  Real dt = encounter.pairing.dt;  // Zero in lanes that have parted.
  while (any(dt > zero)) {
    watch(time, dt, [&](const Real& part) {
      GriddedContact<Law, Real> copy = pair;
      Scheme::step(copy, part);
      return copy.state;
    });
    Scheme::step(pair, dt);
    time = time + dt;
    deepest = greater(pair.at.overlap, deepest);
    dt = select(pair.at.overlap > zero || encounter.approach(pair.at, pair.state) > zero, dt, zero);
  }
  return {pair.state, time, greater(time + encounter.timeToPart(pair.state), zero), deepest};
}

}  // namespace locus
