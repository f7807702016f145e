#include "core/shot/encounters/impulse.hpp"

#include "core/shot/encounters/deflection.hpp"
#include "core/shot/encounters/for_theory.hpp"
#include "core/shot/table_path.hpp"

namespace locus {
namespace {

HitEffect rigidHit(const Setup& setup, const Touch& touch) {
  const double approach = -touch.arrival.x;
  HitEffect hit{.kick = {Rigid::withRebound(Rigid::stoppingImpulse(1, approach),
                                            setup.material.restitution()),
                         0}};
  if (!setup.material.hasFriction()) return hit;

  // Across the line of centres, and upward: the front of a ball that rolls forward moves down.
  const Vec2 slip{touch.arrival.y + setup.striker.radius * setup.striker.spin +
                      setup.target.radius * setup.target.spin,
                  setup.rollingSpeed() * touch.normal.x};
  const Friction friction = setup.material.friction();
  const double size = friction.impulse(hit.kick.x, length(slip) / (1 + 1 / setup.inertia));
  const Vec2 impulse = unit(slip) * -size;
  hit.grip = size < friction.coefficient * hit.kick.x ? Grip::Sticking : Grip::Sliding;
  const auto spinChange = [&](const Body& body) {
    return impulse.x * setup.reducedMass() * body.radius / setup.momentOfInertia(body);
  };
  hit.kick.y = impulse.x;
  hit.verticalKick = impulse.y;
  hit.spinChange = {spinChange(setup.striker), spinChange(setup.target)};
  hit.orbitalChange = setup.reach() * impulse.x;
  return hit;
}

class Impulse final : public Encounter {
public:
  using Encounter::Encounter;

  [[nodiscard]] HitEffect effectOf(const Touch& touch) const override {
    return rigidHit(setup, touch);
  }

  [[nodiscard]] std::vector<Phase> phases(double offset, const Touch& touch) const override {
    const auto coasting = coastingAfter({setup, offset, touch}, effectOf(touch));
    std::vector<Phase> all{closedFormPhase(PhaseKind::Flight, infinity, coasting)};
    if (setup.cloth || setup.tableFriction > 0)
      all = phasesOnTable(pathsOnTable(setup, afterRigidHit(setup, offset, touch)), touch.time);
    all.insert(all.begin(), {approachPhase(setup, offset, touch.time),
                             closedFormPhase(PhaseKind::Contact, touch.time, coasting)});
    return all;
  }

  [[nodiscard]] theory::Prediction predict(double offset, double /*tolerance*/) const override {
    return predictImpulse(setup, offset);
  }
};

}  // namespace

std::unique_ptr<const Encounter> encounterUnder(Rigid /*law*/, const Setup& setup) {
  return std::make_unique<Impulse>(setup);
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

theory::Prediction predictImpulse(const Setup& setup, double offset) {
  if (setup.material.hasFriction() || setup.cloth)
    return theory::rigidWithSpin(spinningHitOf(setup, offset));
  return withSpinsUnchanged(theory::rigid(hitOf(setup, offset), setup.material.restitution()),
                            setup);
}

}  // namespace locus
