#pragma once

#include "core/physics/integrator.hpp"
#include "core/physics/laws/friction.hpp"
#include "core/physics/pair/friction_equations.hpp"

namespace locus {

/// One contact with friction, as a system for the fixed-step integrators.
template <ForceLaw Law>
struct FixedStepFriction {
  FrictionEquations<Law> equations;
  FrictionState state;
  Geometry<double> at{};
  FrictionState rate{};
  TangentialSpring<double> spring{};
  double lastDrift = 0;

  void kick(double dt) { state = state.plus(rate, dt); }

  void drift(double dt) {
    state.shift += equations.velocity(state) * dt;
    state.extraTurn += state.spinChange * dt;
    lastDrift = dt;
  }

  [[nodiscard]] FrictionState slope() const {
    FrictionState all = rate;
    all.shift = equations.velocity(state);
    all.extraTurn = state.spinChange;
    return all;
  }
  void advance(const FrictionState& along, double dt) {
    state = state.plus(along, dt);
    lastDrift = dt;
  }
  void updateForces() {
    at = equations.geometryAtAnyDepth(state.shift);
    const double normalForce = equations.clampedPush(at, state);
    const double time = spring.stiffness > 0
                            ? lastDrift
                            : timeInContact(lastDrift, greater(at.overlap, 0.0),
                                            greater(equations.approach(at, state), 0.0));
    spring = spring.stretched(equations.tangentialStiffness(at), equations.slip(at, state) * time,
                              equations.friction.coefficient * normalForce);
    state.tangentialForce = spring.force;
    state.grip = abs(spring.force) < equations.friction.coefficient * normalForce ? Grip::Sticking
                                                                                  : Grip::Sliding;
    rate = equations.accelerations(at, normalForce, spring.force);
  }
};

/// Like the frictionless `integrate` of fixed_step_contact.hpp.
template <FixedStep Scheme, ForceLaw Law, class Watcher = Unwatched>
ContactResult<double, FrictionState> integrate(Scheme /*scheme*/,
                                               const FrictionEquations<Law>& equations, double lead,
                                               const Watcher& watch = {}) {
  FixedStepFriction<Law> pair{equations, {}};
  pair.state.shift = equations.arrival * -lead;
  const double dt = equations.parameters.dt;
  double time = -lead;
  double deepest = 0;
  do {
    watch(time, dt, [&](double part) {
      FixedStepFriction<Law> copy = pair;
      Scheme::step(copy, part);
      return copy.state;
    });
    Scheme::step(pair, dt);
    time += dt;
    deepest = greater(pair.at.overlap, deepest);
  } while (pair.at.overlap > 0 || equations.approach(pair.at, pair.state) > 0);
  return {pair.state, time, greater(time + equations.timeToPart(pair.state), 0.0), deepest};
}

}  // namespace locus
