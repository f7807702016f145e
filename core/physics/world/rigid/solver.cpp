#include "core/physics/world/rigid/solver.hpp"

#include <algorithm>
#include <utility>

#include "core/physics/laws/rigid.hpp"

namespace locus {
namespace {

/// How much one iteration changed.
struct Residual {
  double largest = 0;  ///< The largest change of a separating velocity.
  double energy = 0;   ///< The squared changes of impulse over the reduced masses, summed.
};

/// Ends the slip of one pair, as far as its friction allows.
void relaxFriction(Constraint& pair, const SolverBodies& bodies, Residual& residual) {
  const double inverseMass = bodies.inverseSlipMass(pair);
  const double limit = pair.friction * greater(pair.impulse, 0.0);
  const double total = std::clamp(
      pair.frictionImpulse + (bodies.slip(pair) - pair.wantedSlip) / inverseMass, -limit, limit);
  const double change = pair.lastFrictionChange =
      total - std::exchange(pair.frictionImpulse, total);
  bodies.applyFriction(pair, change);
  residual.largest = greater(residual.largest, abs(change) * inverseMass);
  residual.energy += square(change) * inverseMass;
}

/// Meets each constraint in turn, as if it were the only one.
Residual iterate(std::span<Constraint> constraints, const SolverBodies& bodies) {
  Residual residual;
  for (Constraint& pair : constraints) {
    const double inverseMass = bodies.inverseReducedMass(pair);
    const double wanted = Rigid::stoppingImpulse(
        1 / inverseMass, pair.minSeparatingVelocity - bodies.separatingVelocity(pair));
    const double change = greater(wanted, -pair.impulse);  // The total may not pull.
    pair.impulse += change;
    pair.lastChange = change;
    bodies.apply(pair, change);
    residual.largest = greater(residual.largest, abs(change) * inverseMass);
    residual.energy += square(change) * inverseMass;
    if (pair.friction > 0) relaxFriction(pair, bodies, residual);
  }
  return residual;
}

/// Goes on along the direction of the earlier iterations, by Fletcher and Reeves's factor `beta`.
void conjugateStep(std::span<Constraint> constraints, const SolverBodies& bodies, double beta) {
  for (Constraint& pair : constraints) {
    const double extra = beta * pair.searchDirection;
    pair.impulse += extra;
    bodies.apply(pair, extra);
    pair.searchDirection = extra + pair.lastChange;
    if (pair.friction == 0) continue;
    const double extraFriction = beta * pair.frictionDirection;
    pair.frictionImpulse += extraFriction;
    bodies.applyFriction(pair, extraFriction);
    pair.frictionDirection = extraFriction + pair.lastFrictionChange;
  }
}

}  // namespace

void solveConstraints(std::span<Constraint> constraints, const SolverBodies& bodies,
                      SolverLimits limits) {
  for (const Constraint& pair : constraints) {
    bodies.apply(pair, pair.impulse);
    if (pair.friction > 0) bodies.applyFriction(pair, pair.frictionImpulse);
  }
  double previous = 0;
  for (std::size_t iterations = 1;; ++iterations) {
    const Residual residual = iterate(constraints, bodies);
    // A conjugate step can leave an impulse that pulls, so the last step is always an iteration.
    if (residual.largest <= limits.tolerance || iterations >= limits.mostIterations) return;
    conjugateStep(constraints, bodies, residual.energy < previous ? residual.energy / previous : 0);
    previous = residual.energy;
  }
}

void solveFriction(std::span<Constraint> constraints, const SolverBodies& bodies,
                   SolverLimits limits) {
  for (std::size_t iterations = 0; iterations < limits.mostIterations; ++iterations) {
    Residual residual;
    for (Constraint& pair : constraints) relaxFriction(pair, bodies, residual);
    if (residual.largest <= limits.tolerance) return;
  }
}

}  // namespace locus
