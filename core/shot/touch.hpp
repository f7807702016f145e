#pragma once

#include <optional>

#include "core/physics/motion.hpp"
#include "core/shot/phase.hpp"
#include "core/shot/setup.hpp"

namespace locus {

/// Where free flight ends, and the frame in which the contact is integrated.
struct Touch {
  double time = 0;
  Vec2 normal;   ///< Unit, from the target to the striker.
  Vec2 arrival;  ///< The striker's velocity: x along the normal, y across it.

  double offset = 0;

  [[nodiscard]] Vec2 toLab(Vec2 local) const {
    return normal * local.x + Vec2{normal.y, -normal.x} * local.y;
  }
};

/// Nothing for a miss. A force at a distance acts from infinitely far, and the time is then that of
/// closest approach.
inline std::optional<Touch> firstTouch(const Setup& setup, double offset) {
  const double reach = setup.reach();
  if (setup.material.actsAtDistance() && setup.canMeet())
    return Touch{setup.distance / setup.closingSpeed(),
                 setup.toLab({-1, 0}),
                 {-setup.closingSpeed(), 0},
                 offset};
  if (abs(offset) >= reach || !setup.canMeet()) return std::nullopt;
  const double along = sqrt((reach - offset) * (reach + offset));
  const Vec2 normal{-along / reach, offset / reach};
  const double speed = setup.closingSpeed();
  return Touch{greater(setup.distance - along, 0.0) / speed, setup.toLab(normal), normal * speed,
               offset};
}

/// The time of first touch, or for a miss that of passing.
inline double meetingTime(const Setup& setup, double offset) {
  const std::optional<Touch> touch = firstTouch(setup, offset);
  return touch ? touch->time : setup.distance / setup.closingSpeed();
}

/// Both balls at a time before they touch.
inline Snapshot beforeTouch(const Setup& setup, double offset, double time) {
  const Vec2 start =
      setup.targetMoves() ? setup.targetVelocity * -meetingTime(setup, offset) : Vec2{};
  return {.time = time,
          .striker = Motion{start + setup.toLab({-setup.distance, offset}),
                            {setup.speed, 0},
                            setup.striker.spin,
                            0,
                            {setup.rollingSpeed(), 0}}
                         .after(time),
          .target = Motion{start, setup.targetVelocity, setup.target.spin}.after(time)};
}

/// How long before first touch the last point of a grid from time 0 lies.
inline double gridLead(const Touch& touch, double dt) {
  return std::fmod(touch.time, dt);
}

/// What each ball takes of a change in their relative motion. Equal and opposite forces share it
/// in inverse proportion to mass.
struct Shares {
  Vec2 striker;
  Vec2 target;
};

inline Shares share(const Setup& setup, Vec2 change) {
  return {change * (setup.target.mass / setup.totalMass()),
          change * (-setup.striker.mass / setup.totalMass())};
}

}  // namespace locus
