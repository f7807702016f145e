#pragma once

#include <cstdint>
#include <vector>

#include "core/physics/motion.hpp"
#include "core/physics/world/rigid/solver.hpp"
#include "core/physics/world/rigid/tuning.hpp"
#include "core/physics/world/world.hpp"

namespace locus {

/// How two partners lie and move relative to each other at one time.
struct ContactGeometry {
  Motion relative;  ///< Of the first partner, seen from the second.
  Vec2 acceleration;
  Vec2 normal;  ///< A unit vector from the second partner to the first.
  double gap = 0;
  double reach = 0;      ///< The distance between the centres at contact; at a wall, the radius.
  double curvature = 0;  ///< 1 / the distance between the centres; 0 at a flat wall.
  double tolerance = 0;  ///< The gap up to which they touch.
  double speeds = 0;     ///< The sum of the partners' speeds.

  [[nodiscard]] double approach() const { return -dot(relative.velocity, normal); }
  [[nodiscard]] double sliding() const { return cross(normal, relative.velocity); }
  /// The acceleration with which the gap closes. Sliding around a ball opens it.
  [[nodiscard]] double closingAcceleration() const {
    return -dot(acceleration, normal) - square(sliding()) * curvature;
  }
};

/// Rigid balls, each on a parabola. A ball is stored as it was at its own last event, so that the
/// events of other balls do not even change how its path is rounded. One more body, which never
/// moves, stands for every wall.
struct RigidBodies {
  explicit RigidBodies(const World& of);

  [[nodiscard]] std::uint32_t bodyOf(PartnerId id) const { return isWall(id) ? count : id; }
  [[nodiscard]] bool isFree(std::uint32_t body) const { return inverseMass[body] > 0; }
  [[nodiscard]] SolverBodies velocities() {
    return {velocity, inverseMass, rimSpeed, inverseRimMass};
  }
  [[nodiscard]] SolverBodies accelerations() {
    return {acceleration, inverseMass, rimAcceleration, inverseRimMass};
  }

  /// Two balls take the lesser of their values. A wall takes the ball's, unless it has its own.
  [[nodiscard]] double restitutionOf(PartnerId ball, PartnerId other) const {
    return uniform         ? restitution[0]
           : isWall(other) ? world->walls.restitutionOf(other).value_or(restitution[ball])
                           : lesser(restitution[ball], restitution[other]);
  }
  [[nodiscard]] double frictionOf(PartnerId ball, PartnerId other) const {
    return uniform         ? friction[0]
           : isWall(other) ? world->walls.frictionOf(other).value_or(friction[ball])
                           : lesser(friction[ball], friction[other]);
  }
  [[nodiscard]] bool keepsEnergy(PartnerId ball, PartnerId other) const {
    return restitutionOf(ball, other) == 1 && frictionOf(ball, other) == 0;
  }

  /// Without its rotation, which `withRotationAt` adds.
  [[nodiscard]] Motion at(std::uint32_t body, double time) const {
    return Motion{position[body], velocity[body]}.after(time - since[body], acceleration[body]);
  }
  [[nodiscard]] Motion withRotationAt(std::uint32_t ball, double time) const;

  void advanceTo(std::uint32_t body, double time);
  [[nodiscard]] ContactGeometry geometry(PartnerId ball, PartnerId other, double time) const;

  const World* world;
  std::uint32_t count;              ///< Of balls.
  double gravity;                   ///< Its magnitude.
  std::vector<std::uint32_t> free;  ///< The balls that are not fixed, in order.
  std::vector<Vec2> position, velocity;
  std::vector<Vec2> acceleration;  ///< From gravity and from resting contacts.
  std::vector<double> since;       ///< The time at which the position and velocity hold.
  std::vector<double> radius, inverseMass;
  std::vector<double> restitution, friction;
  bool uniform = true;  ///< Whether all balls and walls have the same of both.

  // Rotation, as lengths at the rim: the radius times the angle, the spin and its rate of change.
  bool rotates;
  std::vector<double> rimTravel, rimSpeed, rimAcceleration;
  std::vector<double> inverseRimMass;
};

}  // namespace locus
