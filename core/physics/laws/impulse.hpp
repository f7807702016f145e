#pragma once

#include <cmath>

#include "core/math/vec2.hpp"
#include "core/physics/laws/friction.hpp"

namespace locus {

/// Friction that falls with the speed of the slip, as between pool balls.
struct FrictionCurve {
  double least = 0;
  double extra = 0;  ///< With no slip.
  double decay = 0;  ///< In seconds a metre.

  [[nodiscard]] double at(double slip) const {
    return extra == 0 ? least : least + extra * std::exp(-decay * slip);
  }
};

/// A ball on a table as it touches another ball or a cushion.
struct Impact {
  Vec2 towards;   ///< Level and of length 1, from its centre towards the other.
  Vec2 velocity;  ///< Relative to the other.
  // Each of these is the sum of the two partners' values.
  Vec2 rolling;
  double rimSpeed = 0;  ///< The radius times the spin about the vertical.
  double inverseMass = 1;
  double inverseRimMass = 0;  ///< The inverse mass over the inertia.

  double restitution = 1;
  FrictionCurve friction = {};
  double tangentialRestitution = 0;
  double height = 0;  ///< Of the contact above the centre, in radii.
};

/// The other partner gets the opposite `linear` part, and the same others.
struct Impulse {
  Vec2 linear;  ///< The table takes the vertical part.
  // Times a ball's inverse rim mass, these are its changes.
  Vec2 rolling;
  double rimSpeed = 0;
  Grip grip = Grip::None;
};

/// The rebound along the normal, and Coulomb's friction against the slip. Neither can add energy.
inline Impulse impulseOf(const Impact& hit) {
  const Vec2 sideways = perpendicular(hit.towards);
  const double level = sqrt(1 - square(hit.height));
  const double approach = dot(hit.velocity, hit.towards);
  const double normal = (1 + hit.restitution) * greater(approach, 0.0) * level / hit.inverseMass;
  // Sideways, and upwards: the front of a ball that rolls forward moves down.
  const Vec2 slip{dot(hit.velocity + hit.rolling * hit.height, sideways) + hit.rimSpeed * level,
                  -hit.height * approach - dot(hit.rolling, hit.towards)};
  const Friction friction{hit.friction.at(length(slip)), hit.tangentialRestitution};
  const double size =
      friction.impulse(normal, length(slip) / (hit.inverseMass + hit.inverseRimMass));
  const auto [across, up] = unit(slip) * size;
  return {hit.towards * (up * hit.height - normal * level) - sideways * across,
          hit.towards * up - sideways * (across * hit.height), -across * level,
          friction.coefficient == 0              ? Grip::None
          : size < friction.coefficient * normal ? Grip::Sticking
                                                 : Grip::Sliding};
}

}  // namespace locus
