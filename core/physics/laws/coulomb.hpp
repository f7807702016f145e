#pragma once

#include <algorithm>
#include <cstdint>

#include "core/physics/force_law.hpp"

namespace locus {

/// Coulomb's friction: the force across the line of centres is at most `friction` times the force
/// along it. The slip is the speed of one surface past the other, and a positive force opposes a
/// positive slip.
struct Coulomb {
  static constexpr std::string_view name = "coulomb";

  double friction = 0;
  /// For rigid balls: 0 leaves the surfaces at rest on each other, and 1 reverses their slip.
  double tangentialRestitution = 0;

  /// The size of a rigid hit's tangential impulse (Walton, 1993). `stopping` would just end the
  /// slip.
  [[nodiscard]] double impulse(double normalImpulse, double stopping) const {
    return lesser(friction * normalImpulse, (1 + tangentialRestitution) * stopping);
  }

  /// The tangential spring of a soft contact (Cundall and Strack, 1979).
  struct Spring {
    double force = 0;
    double stiffness = 0;  ///< It changes with the overlap, unless the normal law is linear.

    [[nodiscard]] double energy() const {
      return stiffness > 0 ? square(force) / (2 * stiffness) : 0;
    }
  };

  /// The spring after the surfaces have slipped by a further distance. When its stiffness falls,
  /// its force falls in proportion, or it would hold more energy than was put in.
  [[nodiscard]] Spring stretched(const Spring& before, double stiffness, double slipped,
                                 double normalForce) const {
    const double kept =
        stiffness < before.stiffness ? before.force * (stiffness / before.stiffness) : before.force;
    const double limit = friction * normalForce;
    return {std::clamp(kept + stiffness * slipped, -limit, limit), stiffness};
  }
};

/// The slope of a normal law's force against the overlap.
template <ForceLaw Law>
double normalStiffness(double stiffness, double overlap) {
  return overlap > 0 ? stiffness * Law::exponent * square(Law::respond(overlap).viscous) : 0;
}

/// The part of a step for which a contact has existed, if it began during that step.
inline double timeInContact(double dt, double overlap, double approach) {
  return approach * dt > overlap ? overlap / approach : dt;
}

/// Whether the surfaces of a contact hold on each other.
enum class Grip : std::uint8_t { None, Sticking, Sliding };

}  // namespace locus
