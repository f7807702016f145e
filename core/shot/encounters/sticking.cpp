#include "core/shot/encounters/sticking.hpp"

#include "core/shot/encounters/deflection.hpp"
#include "core/shot/encounters/for_theory.hpp"

namespace locus {
namespace {

/// The joined balls turn about their centre of mass, which goes on in a straight line.
Snapshot joinedAt(const Setup& setup, const Snapshot& joined, double time) {
  const double since = time - joined.time;
  const double spin = joined.striker.spin;
  const Motion centre = centreOfMass(setup, joined);
  const Motion later = centre.after(since);
  const auto carried = [&](const Motion& ball) {
    const Vec2 arm =
        turned(ball.position - centre.position, Angle::fromRadians(spin * since).direction());
    return Motion{later.position + arm, later.velocity + perpendicular(arm) * spin, spin,
                  ball.angle + spin * since};
  };
  return {.time = time, .striker = carried(joined.striker), .target = carried(joined.target)};
}

class Sticking final : public Encounter {
public:
  using Encounter::Encounter;

  /// The joined balls keep their angular momentum about the centre of mass. The frame of the touch
  /// is mirrored, so a velocity along its y turns the line of centres clockwise.
  [[nodiscard]] HitEffect effectOf(const Touch& touch) const override {
    const double reach = setup.reach();
    const BothBalls inertias{setup.momentOfInertia(setup.striker),
                             setup.momentOfInertia(setup.target)};
    const BothBalls spins{setup.striker.spin, setup.target.spin};
    const double angularMomentum =
        dot(inertias, spins) - setup.reducedMass() * reach * touch.arrival.y;
    const double rate =
        angularMomentum / (setup.reducedMass() * square(reach) + inertias.x + inertias.y);
    const Vec2 circling{0, -rate * reach};
    const Vec2 kick = circling - touch.arrival;
    // A light striker all but stops, and its first velocity plus the kick would be all rounding.
    const Vec2 target = setup.targetVelocity + share(setup, touch.toLab(kick)).target;
    return {.kick = kick,
            .spinChange = BothBalls{rate, rate} - spins,
            .orbitalChange = reach * kick.y,
            .grip = Grip::Sticking,
            .velocities = {{target + touch.toLab(circling), target}}};
  }

  [[nodiscard]] std::vector<Phase> phases(double offset, const Touch& touch) const override {
    const auto coasting = coastingAfter({setup, offset, touch}, effectOf(touch));
    const auto turning = [of = setup, joined = coasting(touch.time)](double time) {
      return joinedAt(of, joined, time);
    };
    return {approachPhase(setup, offset, touch.time),
            closedFormPhase(PhaseKind::Contact, touch.time, coasting),
            closedFormPhase(PhaseKind::Joined, infinity, turning)};
  }

  [[nodiscard]] theory::Prediction predict(double offset, double /*tolerance*/) const override {
    return theory::sticking(spinningHitOf(setup, offset));
  }
};

}  // namespace

std::unique_ptr<const Encounter> encounterUnder(Sticky /*law*/, const Setup& setup) {
  return std::make_unique<Sticking>(setup);
}

}  // namespace locus
