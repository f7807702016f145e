#pragma once

#include <vector>

#include "core/physics/world/rigid/impulses.hpp"
#include "core/physics/world/world.hpp"

namespace locus {

/// How two partners stand to each other.
struct Clearance {
  double gap = 0;
  Constraint constraint;
};

/// Rigid balls in exact free flight. Each is stored as it was when it last changed course, and one
/// more body, which never moves, stands for every wall.
struct Flights {
  explicit Flights(const World& of)
      : world(&of), count(static_cast<std::uint32_t>(of.balls.size())) {
    for (const Ball& ball : of.balls) add(ball, ball.fixed ? Vec2{} : of.gravity);
    add(Ball{.fixed = true}, {});
  }

  [[nodiscard]] std::uint32_t bodyOf(PartnerId id) const { return isWall(id) ? count : id; }
  [[nodiscard]] Bodies bodies() { return {velocity, inverseMass}; }

  [[nodiscard]] Motion at(std::uint32_t body, double time) const {
    return Motion{position[body], velocity[body]}.after(time - since[body], acceleration[body]);
  }

  void bringTo(std::uint32_t body, double time) {
    const Motion motion = at(body, time);
    position[body] = motion.position;
    velocity[body] = motion.velocity;
    since[body] = time;
  }

  /// For partners that have been brought to the same time.
  [[nodiscard]] Clearance clearance(PartnerId ball, PartnerId other) const {
    if (isWall(other)) {
      return {wallOf(other).distance(*world->box, position[ball]) - radius[ball],
              {ball, count, wallOf(other).normal}};
    }
    const Vec2 apart = position[ball] - position[other];
    return {length(apart) - radius[ball] - radius[other], {ball, other, unit(apart)}};
  }

  /// The root mean square over the free balls, as last stored.
  [[nodiscard]] double typicalSpeed() const {
    double sum = 0;
    for (const Vec2 one : velocity) sum += squaredLength(one);
    return sqrt(sum / count);
  }

  const World* world;
  std::uint32_t count;
  std::vector<Vec2> position, velocity, acceleration;
  std::vector<double> since, radius, inverseMass;

private:
  void add(const Ball& ball, Vec2 gravity) {
    position.push_back(ball.start.position);
    velocity.push_back(ball.start.velocity);
    acceleration.push_back(gravity);
    since.push_back(0);
    radius.push_back(ball.radius);
    inverseMass.push_back(ball.inverseMass());
  }
};

}  // namespace locus
