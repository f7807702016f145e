#include "core/physics/world/rigid/bodies.hpp"

namespace locus {

RigidBodies::RigidBodies(const World& of)
    : world(&of), count(static_cast<std::uint32_t>(of.balls.size())), gravity(length(of.gravity)) {
  const auto add = [&](const Ball& ball) {
    position.push_back(ball.start.position);
    velocity.push_back(ball.start.velocity);
    acceleration.push_back(ball.fixed ? Vec2{} : of.gravity);
    since.push_back(0);
    radius.push_back(ball.radius);
    inverseMass.push_back(ball.inverseMass());
  };
  for (const Ball& ball : of.balls) add(ball);
  add(Ball{.fixed = true});
}

void RigidBodies::advanceTo(std::uint32_t body, double time) {
  if (!isFree(body)) return;
  const Motion motion = at(body, time);
  position[body] = motion.position;
  velocity[body] = motion.velocity;
  since[body] = time;
}

ContactGeometry RigidBodies::geometry(PartnerId ball, PartnerId other, double time) const {
  const std::uint32_t partner = bodyOf(other);
  const Motion a = at(ball, time);
  const Motion b = at(partner, time);
  ContactGeometry contact{.relative = {a.position - b.position, a.velocity - b.velocity},
                          .acceleration = acceleration[ball] - acceleration[partner],
                          .reach = radius[ball] + radius[partner],
                          .speeds = length(a.velocity) + length(b.velocity)};
  if (squaredLength(contact.acceleration) < square(rigid::negligibleAcceleration * gravity)) {
    contact.acceleration = {};
  }
  if (isWall(other)) {
    contact.normal = wallOf(other).normal;
    contact.gap = wallOf(other).distance(*world->box, a.position) - contact.reach;
  } else {
    const double distance = length(contact.relative.position);
    contact.normal = distance > 0 ? contact.relative.position / distance : Vec2{1, 0};
    contact.gap = distance - contact.reach;
    contact.curvature = 1 / greater(distance, contact.reach);
  }
  contact.tolerance = rigid::touchingGap * contact.reach +
                      rigid::rounding * (abs(a.position.x) + abs(a.position.y));
  return contact;
}

}  // namespace locus
