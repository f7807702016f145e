#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "core/math/vec2.hpp"

namespace locus {

/// Two bodies that may push each other but not pull.
struct Constraint {
  std::uint32_t first = 0;
  std::uint32_t second = 0;
  Vec2 normal;  ///< A unit vector from the second body to the first.
  double minSeparatingVelocity = 0;
  /// Before solving, a guess that has not been applied yet. Afterwards, what was applied.
  double impulse = 0;
  double reducedMass = 0;      ///< For the solver.
  double lastChange = 0;       ///< For the solver: the change of impulse in the last iteration.
  double searchDirection = 0;  ///< For the solver: the conjugate direction.

  // Friction. Its impulse opposes a positive slip, and is at most `friction` times the one above.
  double friction = 0;
  double wantedSlip = 0;
  double frictionImpulse = 0;
  double slipMass =
      0;  ///< For the solver, like the two below: the impulse that ends a unit of slip.
  double lastFrictionChange = 0;
  double frictionDirection = 0;
};

/// What the solver acts on. The same equations hold one derivative up or down, so `velocity` may
/// hold accelerations, and then impulses are forces, or it may hold displacements.
struct SolverBodies {
  std::span<Vec2> velocity;
  std::span<const double> inverseMass;
  /// Needed only with friction: each radius times the spin, and radius^2 over the moment of
  /// inertia.
  std::span<double> rimSpeed = {};
  std::span<const double> inverseRimMass = {};

  [[nodiscard]] double separatingVelocity(const Constraint& pair) const {
    return dot(velocity[pair.first] - velocity[pair.second], pair.normal);
  }
  [[nodiscard]] double inverseReducedMass(const Constraint& pair) const {
    return inverseMass[pair.first] + inverseMass[pair.second];
  }
  void apply(const Constraint& pair, double impulse) const {
    velocity[pair.first] += pair.normal * (impulse * inverseMass[pair.first]);
    velocity[pair.second] -= pair.normal * (impulse * inverseMass[pair.second]);
  }

  [[nodiscard]] double slip(const Constraint& pair) const {
    return rimSpeed[pair.first] + rimSpeed[pair.second] -
           cross(pair.normal, velocity[pair.first] - velocity[pair.second]);
  }

  /// How much the slip falls for each unit of friction impulse.
  [[nodiscard]] double inverseSlipMass(const Constraint& pair) const {
    return inverseReducedMass(pair) + inverseRimMass[pair.first] + inverseRimMass[pair.second];
  }

  void applyFriction(const Constraint& pair, double impulse) const {
    velocity[pair.first] += perpendicular(pair.normal) * (impulse * inverseMass[pair.first]);
    velocity[pair.second] -= perpendicular(pair.normal) * (impulse * inverseMass[pair.second]);
    for (const std::uint32_t body : {pair.first, pair.second})
      rimSpeed[body] -= impulse * inverseRimMass[body];
  }
};

/// The solver stops once no velocity changes by more than `tolerance` in an iteration over the
/// constraints, or after `mostIterations`.
struct SolverLimits {
  double tolerance = 0;
  std::size_t mostIterations = 1;
};

/// Applies the smallest impulses that meet all the constraints at once.
///
/// The method is projected Gauss-Seidel, with a conjugate-gradient step between the iterations
/// (Silcowitz-Hansen, Niebe and Erleben, 2010). It is quick, but slow to converge for very unequal
/// masses or a row that is almost wedged. Those are left to direct_solver.hpp.
///
/// Returns 0 if it has converged, and otherwise the last iteration's largest change of velocity.
double solveConstraints(std::span<Constraint> constraints, const SolverBodies& bodies,
                        SolverLimits limits);

/// Applies friction alone, with each normal impulse as it stands.
void solveFriction(std::span<Constraint> constraints, const SolverBodies& bodies,
                   SolverLimits limits);

}  // namespace locus
