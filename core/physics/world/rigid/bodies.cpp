#include "core/physics/world/rigid/bodies.hpp"

namespace locus {

RigidBodies::RigidBodies(const World& of)
    : world(&of),
      count(static_cast<std::uint32_t>(of.balls.size())),
      gravity(length(of.gravity)),
      rotates(of.hasSpin()) {
  const auto add = [&](const Ball& ball) {
    position.push_back(ball.start.position);
    velocity.push_back(ball.start.velocity);
    acceleration.push_back(ball.fixed ? Vec2{} : of.gravity);
    since.push_back(0);
    radius.push_back(ball.radius);
    inverseMass.push_back(ball.inverseMass());
    restitution.push_back(of.restitutionOf(ball));
    friction.push_back(of.frictionOf(ball));
    rimTravel.push_back(ball.radius * ball.start.angle);
    rimSpeed.push_back(ball.radius * ball.start.spin);
    rimAcceleration.push_back(0);
    inverseRimMass.push_back(ball.inverseMass() / of.inertiaOf(ball));
    uniform &= !ball.own->restitution && !ball.own->friction;
  };
  for (std::vector<Vec2>* list : {&position, &velocity, &acceleration}) list->reserve(count + 1);
  for (std::vector<double>* list : {&since, &radius, &inverseMass, &restitution, &friction,
                                    &rimTravel, &rimSpeed, &rimAcceleration, &inverseRimMass})
    list->reserve(count + 1);
  for (const Ball& ball : of.balls) add(ball);
  for (std::uint32_t ball = 0; ball < count; ++ball) {
    if (isFree(ball)) free.push_back(ball);
  }
  add(Ball{.fixed = true});
  uniform &= !of.walls.any(
      [&](PartnerId wall) { return of.walls.restitutionOf(wall) || of.walls.frictionOf(wall); });
}

void RigidBodies::advanceTo(std::uint32_t body, double time) {
  if (!isFree(body)) return;
  const Motion motion = at(body, time);
  position[body] = motion.position;
  velocity[body] = motion.velocity;
  if (rotates) {
    const double elapsed = time - since[body];
    rimTravel[body] += (rimSpeed[body] + rimAcceleration[body] * elapsed / 2) * elapsed;
    rimSpeed[body] += rimAcceleration[body] * elapsed;
  }
  since[body] = time;
}

Motion RigidBodies::withRotationAt(std::uint32_t ball, double time) const {
  return Motion{position[ball], velocity[ball], rimSpeed[ball] / radius[ball],
                rimTravel[ball] / radius[ball]}
      .after(time - since[ball], acceleration[ball], rimAcceleration[ball] / radius[ball]);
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
    const WallGeometry wall = world->walls.geometry(other, a.position);
    contact.normal = wall.normal;
    contact.gap = wall.distance - contact.reach;
    if (wall.atEnd) contact.curvature = 1 / greater(wall.distance, contact.reach);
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
