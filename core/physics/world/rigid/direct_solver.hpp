#pragma once

#include <span>

#include "core/physics/world/rigid/solver.hpp"

namespace locus {

/// Does what `solveConstraints` does, by factorising the equations of the whole group. Unlike an
/// iteration over the constraints, it is no slower for very unequal masses.
///
/// The method is the augmented Lagrangian's, with Newton steps on the velocities (Hermans, Themelis
/// and Patrinos, 2022). Each round limits friction by the normal impulses of the round before. So
/// even if those have not settled, no pair is left approaching and friction only takes energy away.
void solveDirectly(std::span<Constraint> constraints, const SolverBodies& bodies, double tolerance);

}  // namespace locus
