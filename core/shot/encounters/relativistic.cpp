#include "core/shot/encounters/relativistic.hpp"

#include "core/shot/encounters/deflection.hpp"
#include "core/shot/encounters/for_theory.hpp"

namespace locus {
namespace {

/// One impulse along the line of centres, of the size that conserves relativistic energy and
/// momentum. The offset only chooses that line: the contraction of a moving ball is ignored.
class RelativisticImpulse final : public Encounter {
public:
  using Encounter::Encounter;

  /// The units are the target's mass and the speed of light. The axes are those of the touch.
  [[nodiscard]] HitEffect effectOf(const Touch& touch) const override {
    const double mass = setup.striker.mass / setup.target.mass;
    const double gamma = setup.gammaOf(touch.arrival);
    const Vec2 before = touch.arrival * (mass * gamma / setup.lightSpeed);
    const double divisor = square(mass) + 1 + 2 * gamma * mass + square(before.y);
    const Vec2 target{2 * (gamma * mass + 1) * before.x / divisor, 0};
    // This is the momentum before less the target's, in a form that does not cancel when the
    // striker all but stops.
    const Vec2 striker{before.x * ((mass - 1) * (mass + 1) + square(before.y)) / divisor, before.y};
    const auto velocityOf = [&](Vec2 momentum, double own) {
      return momentum * (setup.lightSpeed / sqrt(square(own) + squaredLength(momentum)));
    };
    const Vec2 first = velocityOf(striker, mass);
    const Vec2 second = velocityOf(target, 1);
    return {.kick = first - second - touch.arrival,
            .velocities = {{touch.toLab(first), touch.toLab(second)}}};
  }

  [[nodiscard]] std::vector<Phase> phases(double offset, const Touch& touch) const override {
    const auto parting = [hit = beforeTouch(setup, offset, touch.time),
                          velocities = effectOf(touch).velocities.value()](double time) {
      return Snapshot{time, Motion{hit.striker.position, velocities[0]}.after(time - hit.time),
                      Motion{hit.target.position, velocities[1]}.after(time - hit.time)};
    };
    return {approachPhase(setup, offset, touch.time),
            closedFormPhase(PhaseKind::Contact, touch.time, parting),
            closedFormPhase(PhaseKind::Flight, infinity, parting)};
  }

  [[nodiscard]] theory::Prediction predict(double offset, double /*tolerance*/) const override {
    return theory::relativistic(hitOf(setup, offset), setup.gammaOf({setup.speed, 0}));
  }
};

}  // namespace

std::unique_ptr<const Encounter> relativisticImpulse(const Setup& setup) {
  return std::make_unique<RelativisticImpulse>(setup);
}

}  // namespace locus
