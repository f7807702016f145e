#include "core/physics/world/rigid/solver.hpp"

#include "core/physics/laws/rigid.hpp"

namespace locus {
namespace {

/// How much one iteration changed.
struct Residual {
  double largest = 0;  ///< The largest change of a separating velocity.
  double energy = 0;   ///< The squared changes of impulse over the reduced masses, summed.
};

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
  }
}

}  // namespace

void solveConstraints(std::span<Constraint> constraints, const SolverBodies& bodies,
                      SolverLimits limits) {
  for (const Constraint& pair : constraints) bodies.apply(pair, pair.impulse);
  double previous = 0;
  for (std::size_t iterations = 1;; ++iterations) {
    const Residual residual = iterate(constraints, bodies);
    // A conjugate step can leave an impulse that pulls, so the last step is always an iteration.
    if (residual.largest <= limits.tolerance || iterations >= limits.mostIterations) return;
    conjugateStep(constraints, bodies, residual.energy < previous ? residual.energy / previous : 0);
    previous = residual.energy;
  }
}

}  // namespace locus
