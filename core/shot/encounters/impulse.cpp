#include "core/shot/encounters/impulse.hpp"

#include "core/physics/laws/impulse.hpp"
#include "core/shot/encounters/deflection.hpp"
#include "core/shot/encounters/for_theory.hpp"

namespace locus {
namespace {

HitEffect rigidHit(const Setup& setup, const Touch& touch) {
  // The frame of the touch is mirrored, so spins count clockwise in it.
  const Friction friction = setup.material.friction();
  const Impulse impulse = impulseOf({.towards = {-1, 0},
                                     .velocity = touch.arrival,
                                     .rolling = touch.normal * setup.rollingSpeed(),
                                     .rimSpeed = -setup.striker.radius * setup.striker.spin -
                                                 setup.target.radius * setup.target.spin,
                                     .inverseRimMass = 1 / setup.inertia,
                                     .restitution = setup.material.restitution(),
                                     .friction = {friction.coefficient},
                                     .tangentialRestitution = friction.tangentialRestitution});
  HitEffect hit{.kick = impulse.linear};
  if (!setup.material.hasFriction()) return hit;
  hit.grip = impulse.grip;
  const auto spinChange = [&](const Body& body) {
    return hit.kick.y * setup.reducedMass() * body.radius / setup.momentOfInertia(body);
  };
  hit.verticalKick = impulse.rolling.x;
  hit.spinChange = {spinChange(setup.striker), spinChange(setup.target)};
  hit.orbitalChange = setup.reach() * hit.kick.y;
  return hit;
}

/// A phase ends at each hit, and whenever either ball begins to roll, or stops.
std::vector<Phase> phasesOnTable(const std::shared_ptr<const TableShot>& shot, double hitTime) {
  const auto at = [shot, hitTime](double time) {
    const double since = greater(time - hitTime, 0.0);
    return Snapshot{.time = time, .striker = shot->at(0, since), .target = shot->at(1, since)};
  };
  std::vector<Phase> phases;
  for (double time = 0; time < infinity;) {
    const auto next = std::ranges::upper_bound(shot->hits, time, {}, &Hit::time);
    double ends = next == shot->hits.end() ? infinity : next->time;
    PhaseKind kind = PhaseKind::Rest;
    for (const TablePath& path : {shot->pathAt(0, time), shot->pathAt(1, time)}) {
      ends = lesser(ends, path.nextChangeAfter(time));
      kind = std::min(kind, time < path.rollsAt()   ? PhaseKind::Slide
                            : time < path.stopsAt() ? PhaseKind::Roll
                                                    : PhaseKind::Rest);
    }
    phases.push_back(closedFormPhase(kind, hitTime + ends, at));
    time = ends;
  }
  return phases;
}

class RigidEncounter final : public Encounter {
public:
  using Encounter::Encounter;

  [[nodiscard]] HitEffect effectOf(const Touch& touch) const override {
    return rigidHit(setup, touch);
  }

  [[nodiscard]] std::vector<Phase> phases(double offset, const Touch& touch) const override {
    const auto coasting = coastingAfter({setup, offset, touch}, effectOf(touch));
    std::vector<Phase> all{closedFormPhase(PhaseKind::Flight, infinity, coasting)};
    if (setup.cloth || setup.tableFriction > 0)
      all = phasesOnTable(
          std::make_shared<TableShot>(playOnTable(setup, afterRigidHit(setup, offset, touch))),
          touch.time);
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
  return std::make_unique<RigidEncounter>(setup);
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
  balls.striker.rolling += torque / setup.striker.mass;
  balls.target.rolling += torque / setup.target.mass;
  return balls;
}

TableShot playOnTable(const Setup& setup, const Snapshot& afterHit) {
  const Cloth cloth = setup.cloth.value_or(Cloth{.rollingResistance = setup.tableFriction});
  World world;
  world.balls.push_back({afterHit.striker, setup.striker.radius, setup.striker.mass});
  world.balls.push_back({afterHit.target, setup.target.radius, setup.target.mass});
  world.material = setup.material;
  world.inertia = setup.inertia;
  world.table = Table{cloth.friction, cloth.rollingResistance, cloth.spinDecay};
  return playOut(world);
}

theory::Prediction predictImpulse(const Setup& setup, double offset) {
  if (setup.material.hasFriction() || setup.cloth)
    return theory::rigidWithSpin(spinningHitOf(setup, offset));
  return withSpinsUnchanged(theory::rigid(hitOf(setup, offset), setup.material.restitution()),
                            setup);
}

}  // namespace locus
