#pragma once

#include "core/physics/laws/coulomb.hpp"
#include "core/physics/pair/contact_equations.hpp"

namespace locus {

/// One number for each ball of a shot: x is the striker's, and y is the target's.
using BothBalls = Vec2;

/// A soft contact with friction, as changes since first touch. Forces are over the reduced mass.
struct FrictionState : Relative<double> {
  double tangentialForce = 0;
  BothBalls spinChange;
  BothBalls extraTurn;  ///< Radians beyond what the starting spins would have turned.
  Grip grip = Grip::None;

  /// This state plus `weight` times a rate of change or a difference.
  [[nodiscard]] FrictionState plus(const FrictionState& other, double weight) const {
    return {{shift + other.shift * weight, kick + other.kick * weight},
            tangentialForce + other.tangentialForce * weight,
            spinChange + other.spinChange * weight,
            extraTurn + other.extraTurn * weight,
            grip};
  }
};

/// The relative motion of two soft balls with spin and friction. The frame's y is the direction in
/// which the slip counts as positive at first touch.
template <ForceLaw Law>
struct FrictionEquations : ContactEquations<Law, double> {
  Coulomb coulomb;
  BothBalls radius;
  BothBalls spin;             ///< At first touch.
  BothBalls massOverInertia;  ///< The reduced mass over each moment of inertia.
  double stiffnessRatio = 0;  ///< Tangential over normal. It gives the two springs the same period.

  /// The force acts in the middle of the overlap, which conserves angular momentum.
  [[nodiscard]] BothBalls leverArms(const Geometry<double>& at) const {
    return radius - BothBalls{at.overlap, at.overlap} * 0.5;
  }

  [[nodiscard]] double slip(const Geometry<double>& at, const FrictionState& state) const {
    return cross(at.normal, this->velocity(state)) + dot(leverArms(at), spin + state.spinChange);
  }

  [[nodiscard]] double tangentialStiffness(const Geometry<double>& at) const {
    return stiffnessRatio * normalStiffness<Law>(this->parameters.perMass.stiffness, at.overlap);
  }

  /// The rates of change of the velocity and the spins under these two forces.
  [[nodiscard]] FrictionState accelerations(const Geometry<double>& at, double normalForce,
                                            double tangentialForce) const {
    const BothBalls arms = leverArms(at);
    FrictionState rate;
    rate.kick = at.normal * normalForce - perpendicular(at.normal) * tangentialForce;
    rate.spinChange =
        BothBalls{arms.x * massOverInertia.x, arms.y * massOverInertia.y} * -tangentialForce;
    return rate;
  }
};

}  // namespace locus
