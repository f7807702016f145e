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
  static constexpr double gravity = 9.81;

  double friction = 0;  ///< Against sliding.
  double roll = 1;      ///< The striker's forward spin at first touch, as a fraction of rolling.
  double rollingResistance = 0;  ///< A rolling ball slows by this fraction of gravity.
};

/// Everything about a shot but its offset. The striker starts at (-distance, offset) and moves
/// along +x; the target rests at the origin.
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

  [[nodiscard]] double reach() const { return striker.radius + target.radius; }
  [[nodiscard]] double totalMass() const { return striker.mass + target.mass; }
  [[nodiscard]] double reducedMass() const { return striker.mass * target.mass / totalMass(); }
  [[nodiscard]] double momentOfInertia(const Body& body) const {
    return inertia * body.mass * square(body.radius);
  }
  /// The speed at which the striker would roll with its forward spin.
  [[nodiscard]] double rollingSpeed() const { return cloth ? cloth->roll * speed : 0; }
  /// Before the hit, with rotation.
  [[nodiscard]] double energy() const {
    return (striker.mass * (square(speed) + inertia * square(rollingSpeed())) +
            momentOfInertia(striker) * square(striker.spin) +
            momentOfInertia(target) * square(target.spin)) /
           2;
  }
  [[nodiscard]] double contactTime() const { return material.contactTime(reducedMass(), speed); }

  [[nodiscard]] Setup withoutFriction() const {
    Setup smooth = *this;
    smooth.material.removeFriction();
    return smooth;
  }

  /// The step that is used; 0 for rigid balls, which take none.
  [[nodiscard]] double step() const;
};

}  // namespace locus
