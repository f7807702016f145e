#pragma once

#include <optional>

#include "core/lab/phase.hpp"
#include "core/lab/setup.hpp"
#include "core/physics/motion.hpp"

namespace locus {

/// Where free flight ends, and the frame in which the contact is integrated.
struct Touch {
  double time = 0;
  Vec2 normal;   ///< Unit, from the target to the striker.
  Vec2 arrival;  ///< The striker's velocity: x along the normal, y across it.

  [[nodiscard]] Vec2 toLab(Vec2 local) const {
    return normal * local.x + Vec2{normal.y, -normal.x} * local.y;
  }
};

/// The striker at time 0.
inline Motion launchOf(const Setup& setup, double offset) {
  return {{-setup.distance, offset}, {setup.speed, 0}, setup.striker.spin};
}

/// Both balls at a time before they touch.
inline Snapshot beforeTouch(const Setup& setup, double offset, double time) {
  return {.time = time,
          .striker = launchOf(setup, offset).after(time),
          .target = Motion{.spin = setup.target.spin}.after(time),
          .rollingVelocity = {Vec2{setup.rollingSpeed(), 0}, Vec2{}}};
}

/// Nothing for a miss.
inline std::optional<Touch> firstTouch(const Setup& setup, double offset) {
  const double reach = setup.reach();
  if (abs(offset) >= reach) return std::nullopt;
  const double along = sqrt((reach - offset) * (reach + offset));
  const Vec2 normal{-along / reach, offset / reach};
  return Touch{greater(setup.distance - along, 0.0) / setup.speed, normal, normal * setup.speed};
}

/// How long before first touch the last point of a grid from time 0 lies.
inline double gridLead(const Touch& touch, double dt) {
  return std::fmod(touch.time, dt);
}

inline PairParameters pairParametersOf(const Setup& setup) {
  const double mass = setup.reducedMass();
  const SpringDashpot pair = setup.material.between(mass);
  return {setup.reach(),
          {pair.stiffness / mass, pair.damping / mass},
          setup.contactTime(),
          setup.step()};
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
