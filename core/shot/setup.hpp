#pragma once

#include <optional>

#include "core/physics/contact.hpp"
#include "core/physics/integrator.hpp"
#include "core/physics/motion.hpp"

namespace locus {

struct Body {
  double mass = 0;
  double radius = 0;
  double spin = 0;  ///< Radians per unit time, anticlockwise seen from above.
};

/// A table that the balls slide and roll on. It acts from first touch, and needs metres and
/// seconds.
struct Cloth {
  double friction = 0;  ///< Against sliding.
  double roll = 1;      ///< The striker's forward spin at first touch, as a fraction of rolling.
  double rollingResistance = 0;  ///< A rolling ball slows by this fraction of gravity.
  double spinDecay = 0;          ///< In radians a second, each second.
};

/// Everything about a shot but its offset. The striker moves along +x, and the target is at the
/// origin at first touch. Seen from the target, the striker starts `distance` back along its path.
struct Setup {
  Body striker;
  Body target;
  double speed = 0;
  double distance = 0;
  Material material;
  Integrator integrator;
  std::optional<double> dt;      ///< Nothing: chosen from the contact time.
  double inertia = discInertia;  ///< Of both balls: the moment of inertia over mass x radius^2.
  std::optional<Cloth> cloth;
  Vec2 targetVelocity = {};  ///< Before the hit.
  /// Whether the step is too long or the spring too soft, and the user wants to see what happens.
  bool unstable = false;
  double tableFriction = 0;    ///< Discs slide to rest, slowing by this fraction of gravity.
  bool autoStiffness = false;  ///< Whether the stiffness follows from the other values.

  double lightSpeed = infinity;

  [[nodiscard]] bool isRelativistic() const { return lightSpeed < infinity; }
  /// Lorentz's factor.
  [[nodiscard]] double gammaOf(Vec2 velocity) const {
    const double beta = length(velocity) / lightSpeed;
    return 1 / sqrt((1 - beta) * (1 + beta));
  }
  [[nodiscard]] Vec2 momentumOf(const Body& body, Vec2 velocity) const {
    return velocity * (body.mass * gammaOf(velocity));
  }
  /// (gamma - 1) m c^2, in a form that does not cancel at low speeds.
  [[nodiscard]] double kineticEnergyOf(const Body& body, Vec2 velocity) const {
    const double gamma = gammaOf(velocity);
    return body.mass * squaredLength(velocity) * square(gamma) / (gamma + 1);
  }
  /// How far apart the balls act on each other: the reach, or where a force at a distance stops a
  /// head-on shot.
  [[nodiscard]] double range() const {
    return material.actsAtDistance() ? material.distanceStoring(relativeEnergy()) : reach();
  }
  [[nodiscard]] bool targetMoves() const { return targetVelocity != Vec2{}; }
  /// The striker's, seen from the target before the hit.
  [[nodiscard]] Vec2 relativeVelocity() const { return Vec2{speed, 0} - targetVelocity; }
  [[nodiscard]] bool canMeet() const { return relativeVelocity() != Vec2{}; }
  /// For balls that never meet it is the striker's speed, so that scales based on it stay finite.
  [[nodiscard]] double closingSpeed() const {
    return targetMoves() && canMeet() ? length(relativeVelocity()) : speed;
  }
  /// From axes in which the relative velocity is along +x, to the lab's.
  [[nodiscard]] Vec2 toLab(Vec2 local) const {
    return targetMoves() ? turned(local, unit(relativeVelocity())) : local;
  }
  [[nodiscard]] Vec2 velocityOfCentre() const {
    return (Vec2{speed * striker.mass, 0} + targetVelocity * target.mass) / totalMass();
  }
  /// The most that the contact can store.
  [[nodiscard]] double relativeEnergy() const { return reducedMass() * square(closingSpeed()) / 2; }

  [[nodiscard]] double reach() const { return striker.radius + target.radius; }
  [[nodiscard]] double totalMass() const { return striker.mass + target.mass; }
  [[nodiscard]] double reducedMass() const { return striker.mass * target.mass / totalMass(); }
  [[nodiscard]] double momentOfInertia(const Body& body) const {
    return inertia * body.mass * square(body.radius);
  }
  /// Whether the balls spin, or can be made to.
  [[nodiscard]] bool hasRotation() const {
    return material.exertsTorque() || cloth || striker.spin != 0 || target.spin != 0;
  }
  /// The speed at which the striker would roll with its forward spin.
  [[nodiscard]] double rollingSpeed() const { return cloth ? cloth->roll * speed : 0; }
  /// Whether the centres would meet in a head-on hit, or as good as.
  [[nodiscard]] bool isTooSoft() const {
    constexpr double deepest = 0.999;  // Of the reach.
    return material.isSoft() && material.storedEnergy(deepest * reach()) < relativeEnergy();
  }

  /// Before the hit, with rotation.
  [[nodiscard]] double energy() const {
    if (isRelativistic()) return kineticEnergyOf(striker, {speed, 0});
    return (striker.mass * (square(speed) + inertia * square(rollingSpeed())) +
            momentOfInertia(striker) * square(striker.spin) +
            momentOfInertia(target) * square(target.spin) +
            target.mass * squaredLength(targetVelocity)) /
           2;
  }
  [[nodiscard]] double contactTime() const {
    return material.contactTime(reducedMass(), closingSpeed());
  }

  [[nodiscard]] Setup withoutFriction() const {
    Setup smooth = *this;
    smooth.material.removeFriction();
    return smooth;
  }

  [[nodiscard]] Setup withAutoStiffness() const {
    Setup stiff = *this;
    stiff.material = material.stiffEnoughFor(relativeEnergy(), autoOverlap * reach());
    stiff.autoStiffness = true;
    return stiff;
  }

  /// The same shot, seen from a frame that moves with the target and is turned to the striker's
  /// path.
  [[nodiscard]] Setup withRestingTarget() const {
    Setup resting = *this;
    resting.speed = closingSpeed();
    resting.targetVelocity = {};
    return resting;
  }

  /// The step that is used; 0 for rigid balls, which take none.
  [[nodiscard]] double step() const;
};

}  // namespace locus
