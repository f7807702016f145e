#include "core/lab/hit.hpp"

namespace locus {

namespace {

/// The joined balls keep their angular momentum about the centre of mass. The frame of the touch is
/// mirrored, so a velocity along its y turns the line of centres clockwise.
HitEffect stickyHit(const Setup& setup, const Touch& touch) {
  const double reach = setup.reach();
  const BothBalls inertias{setup.momentOfInertia(setup.striker),
                           setup.momentOfInertia(setup.target)};
  const BothBalls spins{setup.striker.spin, setup.target.spin};
  const double angularMomentum =
      dot(inertias, spins) - setup.reducedMass() * reach * touch.arrival.y;
  const double rate =
      angularMomentum / (setup.reducedMass() * square(reach) + inertias.x + inertias.y);
  const Vec2 kick = Vec2{0, -rate * reach} - touch.arrival;
  return {.kick = kick,
          .spinChange = BothBalls{rate, rate} - spins,
          .orbitalChange = reach * kick.y,
          .grip = Grip::Sticking};
}

}  // namespace

HitEffect rigidHit(const Setup& setup, const Touch& touch) {
  if (setup.material.isSticky()) return stickyHit(setup, touch);
  const double approach = -touch.arrival.x;
  HitEffect hit{.kick = {Rigid::withRebound(Rigid::stoppingImpulse(1, approach),
                                            setup.material.restitution()),
                         0}};
  if (!setup.material.hasFriction()) return hit;

  // Across the line of centres, and upward: the front of a ball that rolls forward moves down.
  const Vec2 slip{touch.arrival.y + setup.striker.radius * setup.striker.spin +
                      setup.target.radius * setup.target.spin,
                  setup.rollingSpeed() * touch.normal.x};
  const Coulomb coulomb = setup.material.coulomb();
  const double size = coulomb.impulse(hit.kick.x, length(slip) / (1 + 1 / setup.inertia));
  const Vec2 impulse = unit(slip) * -size;
  hit.grip = size < coulomb.friction * hit.kick.x ? Grip::Sticking : Grip::Sliding;
  const auto spinChange = [&](const Body& body) {
    return impulse.x * setup.reducedMass() * body.radius / setup.momentOfInertia(body);
  };
  hit.kick.y = impulse.x;
  hit.verticalKick = impulse.y;
  hit.spinChange = {spinChange(setup.striker), spinChange(setup.target)};
  hit.orbitalChange = setup.reach() * impulse.x;
  return hit;
}

FrictionParameters frictionParametersOf(const Setup& setup) {
  const double mass = setup.reducedMass();
  return {setup.material.coulomb(),
          {setup.striker.radius, setup.target.radius},
          {setup.striker.spin, setup.target.spin},
          {mass / setup.momentOfInertia(setup.striker), mass / setup.momentOfInertia(setup.target)},
          setup.inertia / (1 + setup.inertia)};
}

Snapshot afterRigidHit(const Setup& setup, double offset, const Touch& touch) {
  const HitEffect hit = rigidHit(setup, touch);
  const Shares gained = share(setup, touch.toLab(hit.kick));
  Snapshot balls = beforeTouch(setup, offset, touch.time);
  balls.striker.velocity += gained.striker;
  balls.target.velocity += gained.target;
  balls.striker.spin += hit.spinChange.x;
  balls.target.spin += hit.spinChange.y;
  // The table takes the vertical impulse, but its torque rolls both balls the same way.
  const Vec2 torque = touch.normal * (hit.verticalKick * setup.reducedMass() / setup.inertia);
  balls.rollingVelocity[0] += torque / setup.striker.mass;
  balls.rollingVelocity[1] += torque / setup.target.mass;
  return balls;
}

}  // namespace locus
