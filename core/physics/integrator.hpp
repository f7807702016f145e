#pragma once

#include <concepts>
#include <variant>

#include "core/physics/integrators/constant_force.hpp"
#include "core/physics/integrators/euler.hpp"
#include "core/physics/integrators/precise.hpp"
#include "core/physics/integrators/runge_kutta.hpp"
#include "core/physics/integrators/symplectic_euler.hpp"
#include "core/physics/integrators/verlet.hpp"

namespace locus {

/// Every integrator. Flags, scene files, the window and `converge` follow this list.
using Integrator = std::variant<Precise, Verlet, ConstantForce, Euler, SymplecticEuler, RungeKutta>;

/// An integrator on a grid from time 0. Its `step` drives any system that has `kick(dt)`,
/// `drift(dt)` and `updateForces()`: one shot, vector lanes of shots, or a whole scene.
/// `RungeKutta` asks for slopes instead.
template <class Scheme>
concept FixedStep = !std::same_as<Scheme, Precise>;

}  // namespace locus
