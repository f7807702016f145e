#pragma once

#include "core/physics/laws/friction.hpp"
#include "core/physics/pair/contact_equations.hpp"

namespace locus {

/// One number for each ball of a shot: x is the striker's, and y is the target's.
using BothBalls = Vec2;

/// A soft contact with friction, as changes since first touch. Forces are over the reduced mass.
template <class Real>
struct RelativeWithSpin : Relative<Real> {
  Real tangentialForce{};
  Vector<Real> spinChange;
  Vector<Real> extraTurn;  ///< Radians beyond what the starting spins would have turned.
  Grip grip = Grip::None;  ///< Only for a single contact, and not for vector lanes.

  /// This state plus `weight` times a rate of change or a difference.
  [[nodiscard]] RelativeWithSpin plus(const RelativeWithSpin& other, const Real& weight) const {
    return {Relative<Real>::plus(other, weight), tangentialForce + other.tangentialForce * weight,
            spinChange + other.spinChange * weight, extraTurn + other.extraTurn * weight, grip};
  }
};

using FrictionState = RelativeWithSpin<double>;

/// What the shots of a sweep with friction share.
struct FrictionParameters {
  Friction friction;
  BothBalls radius;
  BothBalls spin;             ///< At first touch.
  BothBalls massOverInertia;  ///< The reduced mass over each moment of inertia.
  double stiffnessRatio = 0;  ///< Tangential over normal. It gives the two springs the same period.
};

/// The relative motion of two soft balls with spin and friction. The frame's y is the direction in
/// which the slip counts as positive at first touch.
template <ForceLaw Law, class Real = double>
struct FrictionEquations : ContactEquations<Law, Real>, FrictionParameters {
  /// The force acts in the middle of the overlap, which conserves angular momentum.
  [[nodiscard]] Vector<Real> leverArms(const Geometry<Real>& at) const {
    return {radius.x - at.overlap * 0.5, radius.y - at.overlap * 0.5};
  }

  [[nodiscard]] Real slip(const Geometry<Real>& at, const RelativeWithSpin<Real>& state) const {
    return cross(at.normal, this->velocity(state)) +
           dot(leverArms(at), Vector<Real>{spin.x, spin.y} + state.spinChange);
  }

  [[nodiscard]] double tangentialStiffness(const Geometry<double>& at) const {
    return stiffnessRatio * normalStiffness<Law>(this->parameters.perMass.stiffness, at.overlap);
  }

  /// The sign of the force if the contact starts by sliding, and 0 if it sticks. A dashpot pushes
  /// from the first instant, so a damped contact starts by sticking.
  [[nodiscard]] Real slidingAtFirstTouch() const {
    const Real zero = 0.0;
    if (this->parameters.perMass.damping != 0) return zero;
    const Real first = this->arrival.y + dot(radius, spin);
    return select(abs(first) * stiffnessRatio > this->arrival.x * -friction.coefficient,
                  select(first < zero, Real(-1.0), Real(1.0)), zero);
  }

  /// The rates of change of the velocity and the spins under these two forces.
  [[nodiscard]] RelativeWithSpin<Real> accelerations(const Geometry<Real>& at,
                                                     const Real& normalForce,
                                                     const Real& tangentialForce) const {
    const Vector<Real> arms = leverArms(at);
    RelativeWithSpin<Real> rate;
    rate.kick = at.normal * normalForce - perpendicular(at.normal) * tangentialForce;
    rate.spinChange =
        Vector<Real>{arms.x * massOverInertia.x, arms.y * massOverInertia.y} * -tangentialForce;
    return rate;
  }
};

}  // namespace locus
