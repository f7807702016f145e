#include "core/shot/encounters/at_a_distance.hpp"

#include "core/physics/pair/orbit.hpp"
#include "core/shot/encounters/for_theory.hpp"
#include "core/shot/shot.hpp"

namespace locus {
namespace {

/// The striker as seen from the target, in the units of an Orbit.
struct RelativeMotion {
  Vec2 position;
  Vec2 velocity;

  [[nodiscard]] RelativeMotion plus(const RelativeMotion& other, double weight) const {
    return {position + other.position * weight, velocity + other.velocity * weight};
  }
};

/// The potential energy over the energy at infinity.
double potentialAt(const Orbit& orbit, Vec2 position) {
  return orbit.sign * std::pow(length(position), -orbit.power);
}

/// The motion `time` later, or earlier. Each step is a small part of the time in which the force
/// changes.
RelativeMotion followed(const Orbit& orbit, RelativeMotion motion, double time) {
  const auto rate = [&](const RelativeMotion& at) {
    return RelativeMotion{at.velocity,
                          at.position * (orbit.power * potentialAt(orbit, at.position) /
                                         (2 * squaredLength(at.position)))};
  };
  for (double left = abs(time); left > 0;) {
    const double step =
        lesser(left, 0.2 * length(motion.position) / greater(length(motion.velocity), 1.0));
    motion = Precise::stepOf<4>(rate, motion, std::copysign(step, time));
    left -= step;
  }
  return motion;
}

class ForceAtDistance final : public Encounter {
public:
  using Encounter::Encounter;

  [[nodiscard]] HitEffect effectOf(const Touch& touch) const override {
    const OrbitEnds ends = endsOf(orbitAt(touch.offset));
    return {.kick = Vec2{-ends.leaving.kick.x, ends.leaving.kick.y} * setup.closingSpeed(),
            .closestApproach = range_ / ends.closest.nearness};
  }

  /// The loci are followed in ordinary time, both ways from the closest approach.
  [[nodiscard]] std::vector<Phase> phases(double offset, const Touch& touch) const override {
    const Orbit orbit = orbitAt(offset);
    const OrbitState closest = endsOf(orbit).closest;
    const RelativeMotion turning{
        closest.outward / closest.nearness,
        perpendicular(closest.outward) * (-orbit.offset * closest.nearness)};
    const double speed = setup.closingSpeed();
    const double pace = speed / range_;
    // The target starts level with the origin, though the force has begun to move it by then.
    const Vec2 start =
        setup.toLab({followed(orbit, turning, -touch.time * pace).position.x * range_, offset});
    const Motion centre{-setup.targetVelocity * touch.time - share(setup, start).target,
                        setup.velocityOfCentre()};
    const auto sample = [=, of = setup, range = range_](std::span<Snapshot> snapshots) {
      RelativeMotion motion = turning;
      double reached = touch.time;
      for (Snapshot& balls : snapshots) {
        motion = followed(orbit, motion, (balls.time - reached) * pace);
        reached = balls.time;
        const Shares place = share(of, of.toLab(motion.position * range));
        const Shares velocity = share(of, of.toLab(motion.velocity * speed));
        const Motion now = centre.after(balls.time);
        balls.striker = {now.position + place.striker, now.velocity + velocity.striker};
        balls.target = {now.position + place.target, now.velocity + velocity.target};
        balls.storedEnergy = potentialAt(orbit, motion.position) * of.relativeEnergy();
        balls.force = orbit.power * balls.storedEnergy / (length(motion.position) * range);
      }
    };
    return {{PhaseKind::Flight, infinity, sample}};
  }

  [[nodiscard]] theory::Prediction predict(double offset, double /*tolerance*/) const override {
    return theory::atDistance(hitOf(setup, offset), power_,
                              setup.material.strength() / setup.relativeEnergy());
  }

private:
  [[nodiscard]] Orbit orbitAt(double offset) const {
    const double sign = std::copysign(1, setup.material.strength());
    // Points that attract cannot meet head-on. Such a shot is refused where it is asked for, and a
    // figure gets its neighbour.
    const double least = sign > 0 ? 0 : headOnOffset * setup.reach() / 2;
    return {power_, sign, std::copysign(greater(abs(offset), least), offset) / range_};
  }
  [[nodiscard]] OrbitEnds endsOf(const Orbit& orbit) const {
    return std::visit([&](auto scheme) { return integrateOrbit(scheme, orbit, steps_); },
                      setup.integrator);
  }

  int power_ = powerOf(setup.material.law()).value_or(1);
  double range_ = setup.range();
  double steps_ = setup.contactTime() / setup.step();
};

}  // namespace

std::unique_ptr<const Encounter> forceAtDistance(const Setup& setup) {
  return std::make_unique<ForceAtDistance>(setup);
}

}  // namespace locus
