#pragma once

#include "core/math/angle.hpp"
#include "core/physics/world/world.hpp"

namespace locus {

/// In metres a second, for a striker that has no speed of its own.
inline constexpr double mediumStroke = 2;

/// What a cue gives a ball.
struct Stroke {
  Angle direction;
  double speed = 0;
  double roll = 1;  ///< The forward spin as a fraction of rolling.
  double spin = 0;  ///< About the vertical, in radians a second anticlockwise.

  static Stroke of(const Ball& ball) {
    return {heading(ball.start.velocity), length(ball.start.velocity), ball.own->roll.value_or(1),
            ball.start.spin};
  }
  /// Only a ball on cloth can roll.
  void giveTo(Ball& ball, const World& world) const {
    ball.start.velocity = direction.direction() * speed;
    ball.start.spin = spin;
    if (!world.table || world.table->cloth == 0) return;
    ball.own.edit().roll = roll;
    ball.start.rolling = ball.start.velocity * roll;
  }
};

}  // namespace locus
