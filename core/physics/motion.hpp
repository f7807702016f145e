#pragma once

#include "core/math/vec2.hpp"

namespace locus {

/// Moments of inertia over mass x radius^2.
inline constexpr double discInertia = 0.5;
inline constexpr double sphereInertia = 0.4;

/// The state of one ball.
struct Motion {
  Vec2 position;
  Vec2 velocity;
  double spin = 0;   ///< Radians per unit time, anticlockwise positive.
  double angle = 0;  ///< Radians that it has turned through since time 0.
  /// On cloth, the velocity at which its spin about the horizontal axes would roll it.
  Vec2 rolling = {};

  /// After moving for `time` at a constant acceleration and a constant angular acceleration.
  [[nodiscard]] constexpr Motion after(double time, Vec2 acceleration = {},
                                       double angularAcceleration = 0) const {
    return {position + (velocity + acceleration * (time / 2)) * time,
            velocity + acceleration * time, spin + angularAcceleration * time,
            angle + (spin + angularAcceleration * (time / 2)) * time, rolling};
  }

  bool operator==(const Motion&) const = default;
};

}  // namespace locus
