#pragma once

/// What mechanics predicts for a shot. Nothing here uses the engine's code, so that agreement
/// between the two means something; a test checks the includes.
#include <array>
#include <cmath>
#include <optional>

#include "core/math/angle.hpp"

namespace locus::theory {

/// A hit on a resting ball, with 0 < |offset| < reach.
struct Hit {
  double offset = 0;
  double reach = 0;
  double massRatio = 1;  ///< The striker's mass over the target's.
};

struct Prediction {
  Angle striker;
  Angle target;
  double energyChange = 0;  ///< Relative to the starting energy.
  Vec2 relativeVelocity;    ///< The striker's minus the target's, over the starting speed.
  /// On cloth, the striker's and the target's directions once they roll.
  std::optional<std::array<Angle, 2>> onceRolling = {};

  [[nodiscard]] Angle separation() const { return apart(striker, target); }
};

/// A soft contact whose spring exerts stiffness x overlap^exponent.
struct Potential {
  double stiffness = 0;
  double exponent = 1;
  double energy = 0;  ///< Of the relative motion: reduced mass x speed^2 / 2.

  /// How deep an elastic head-on hit goes.
  [[nodiscard]] double headOnOverlap() const {
    return std::pow((exponent + 1) * energy / stiffness, 1 / (exponent + 1));
  }
};

/// asin(|offset| / reach) in radians: from the striker's path to the line of centres at first
/// touch.
double cutAngle(const Hit& hit);

/// The outcome of one impulse at `cut` radians from the striker's path.
Prediction afterImpulse(const Hit& hit, double cut, double restitution);

/// The closed form for rigid balls.
Prediction rigid(const Hit& hit, double restitution);

/// The classical scattering integral, for a soft contact that loses no energy.
Prediction elastic(const Hit& hit, const Potential& potential);

/// Points with a potential energy of `strength` / distance^power times the relative energy. Any
/// offset but 0 will do.
Prediction atDistance(const Hit& hit, int power, double strength);

/// An elastic hit by a striker with this Lorentz factor.
Prediction relativistic(const Hit& hit, double gamma);

/// The Lorentz factor of the centre-of-momentum frame in such a hit.
inline double gammaOfCentre(double massRatio, double gamma) {
  return (massRatio * gamma + 1) / std::sqrt(1 + massRatio * (massRatio + 2 * gamma));
}

/// A soft contact with a dashpot has no closed form, so Boost.Odeint integrates its equations of
/// motion in polar coordinates, to a relative error of about `tolerance`.
Prediction damped(const Hit& hit, const Potential& potential, double restitution, double tolerance);

/// A hit between balls that spin. Each array holds the striker's value and then the target's.
struct SpinningHit {
  Hit hit;  ///< Its offset may be 0.
  double speed = 0;
  std::array<double, 2> radius{};
  std::array<double, 2> spin{};
  double inertia = 0;
  double restitution = 1;
  double friction = 0;
  double tangentialRestitution = 0;
  std::optional<double> roll;  ///< On cloth, the striker's forward spin as a fraction of rolling.
};

/// The closed form for rigid balls, in three dimensions.
Prediction rigidWithSpin(const SpinningHit& hit);

/// The closed form for balls that join. The directions are those just after the hit.
Prediction sticking(const SpinningHit& hit);

/// The same hit in a frame where the target moved at `targetVelocity` and the striker at
/// `strikerVelocity`. The change of energy is left as it was, relative to the old frame's energy.
Prediction boosted(Prediction atRest, double massRatio, Vec2 strikerVelocity, Vec2 targetVelocity);

/// The most that a heavier striker can be turned by an elastic hit on a smooth ball at rest.
inline Angle greatestDeflection(double massRatio) {
  return Angle::fromRadians(std::asin(1 / massRatio));
}

/// A soft contact with a tangential spring, integrated by Boost.Odeint in polar coordinates.
Prediction softWithFriction(const SpinningHit& hit, const Potential& potential, double tolerance);

}  // namespace locus::theory
