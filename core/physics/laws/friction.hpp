#pragma once

#include <cstdint>

#include "core/physics/force_law.hpp"

namespace locus {

/// The tangential spring of a soft contact (Cundall and Strack, 1979).
template <class Real>
struct TangentialSpring {
  Real force = 0.0;
  Real stiffness = 0.0;  ///< It changes with the overlap, unless the normal law is linear.

  [[nodiscard]] double energy() const {
    return stiffness > 0 ? square(force) / (2 * stiffness) : 0;
  }

  /// The spring after the surfaces have slipped by a further distance, with a force of at most
  /// `limit`. When its stiffness falls, its force falls in proportion, or it would hold more energy
  /// than was put in.
  [[nodiscard]] TangentialSpring stretched(const Real& newStiffness, const Real& slipped,
                                           const Real& limit) const {
    const auto softens = newStiffness < stiffness;
    const Real kept =
        any(softens) ? select(softens, force * (newStiffness / stiffness), force) : force;
    return {lesser(greater(kept + newStiffness * slipped, -limit), limit), newStiffness};
  }
};

/// Coulomb's friction: the force across the line of centres is at most `coefficient` times the
/// force along it. The slip is the speed of one surface past the other, and a positive force
/// opposes a positive slip.
struct Friction {
  double coefficient = 0;  ///< 0 for smooth balls.
  /// For rigid balls: 0 leaves the surfaces at rest on each other, and 1 reverses their slip.
  double tangentialRestitution = 0;

  /// The size of a rigid hit's tangential impulse (Walton, 1993). `stopping` would just end the
  /// slip.
  [[nodiscard]] double impulse(double normalImpulse, double stopping) const {
    return lesser(coefficient * normalImpulse, (1 + tangentialRestitution) * stopping);
  }
};

/// The slope of a normal law's force against the overlap.
template <ForceLaw Law, class Real>
Real normalStiffness(double stiffness, const Real& overlap) {
  return select(overlap > Real(0.0),
                square(Law::respond(overlap).viscous) * (stiffness * Law::exponent), Real(0.0));
}

/// The part of a step for which a contact has existed, if it began during that step.
inline double timeInContact(double dt, double overlap, double approach) {
  return approach * dt > overlap ? overlap / approach : dt;
}

/// Whether the surfaces of a contact hold on each other.
enum class Grip : std::uint8_t { None, Sticking, Sliding };

}  // namespace locus
