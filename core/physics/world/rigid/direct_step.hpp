#pragma once

#include <span>

#include "core/physics/world/rigid/solver.hpp"

namespace locus {

/// Meets all the constraints that now push, and all the friction that now sticks, by solving their
/// linear equations at once. It goes only as far as the first impulse that would pull or slip
/// (subspace minimisation: Morales, Nocedal and Smelyanskiy, 2008). Unlike an iteration, it is no
/// slower for very unequal masses.
void directStep(std::span<Constraint> constraints, const SolverBodies& bodies);

}  // namespace locus
