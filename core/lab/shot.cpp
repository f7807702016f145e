#include "core/lab/shot.hpp"

#include <algorithm>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/lab/touch.hpp"

namespace locus {

std::optional<Angle> Shot::strikerAngle() const {
  const bool stopped = length(strikerVelocity) <= 10 * headOnOffset * length(targetVelocity);
  if (outcome == Outcome::HeadOn && stopped) return std::nullopt;
  return heading(strikerVelocity);
}

std::optional<Angle> Shot::targetAngle() const {
  if (outcome == Outcome::Miss) return std::nullopt;
  return heading(targetVelocity);
}

std::optional<Angle> Shot::separation() const {
  if (outcome != Outcome::Scattered) return std::nullopt;
  return angleBetween(strikerVelocity, targetVelocity);
}

ShotSimulator::ShotSimulator(const Setup& setup, Kernel kernel)
    : setup_(setup), parameters_(pairParametersOf(setup)), kernel_(kernel) {}

void ShotSimulator::simulate(std::span<Shot> shots) const {
  for (std::size_t first = 0; first < shots.size(); first += ContactBatch::size) {
    simulateBatch(shots.subspan(first, std::min(ContactBatch::size, shots.size() - first)));
  }
}

Shot ShotSimulator::simulate(double offset) const {
  Shot shot;
  shot.offset = offset;
  simulateBatch({&shot, 1});
  return shot;
}

void ShotSimulator::simulateBatch(std::span<Shot> shots) const {
  const bool soft = !setup_.material.isRigid();
  const bool fixedStep = soft && !std::holds_alternative<Precise>(setup_.integrator);
  ContactBatch batch{.law = setup_.material.law(),
                     .integrator = setup_.integrator,
                     .parameters = parameters_,
                     .count = shots.size()};
  batch.arrivalX.fill(-setup_.speed);  // Spare lanes run a head-on hit, which is ignored.

  std::array<std::optional<Touch>, ContactBatch::size> touches;
  for (std::size_t i = 0; i < shots.size(); ++i) {
    const std::optional<Touch> touch = touches[i] = firstTouch(setup_, shots[i].offset);
    if (!touch) continue;
    batch.arrivalX[i] = touch->arrival.x;
    batch.arrivalY[i] = touch->arrival.y;
    if (fixedStep) batch.lead[i] = gridLead(*touch, parameters_.dt);
  }
  if (soft) (shots.size() == 1 ? integrateOneByOne : kernel_)(batch);

  for (std::size_t i = 0; i < shots.size(); ++i) {
    Vec2 kick;
    if (const std::optional<Touch>& touch = touches[i]) {
      kick = touch->toLab(soft ? Vec2{batch.kickX[i], batch.kickY[i]} : rigidKick(setup_, *touch));
    }
    Shot& shot = shots[i];
    if (!isFinite(kick) || !std::isfinite(batch.contactTime[i])) {
      fail("the shot at offset {} blew up with a step of {}; try a smaller --dt",
           exact(shot.offset), rough(parameters_.dt));
    }
    readOutcome(shot, kick);
    const bool hit = shot.outcome != Outcome::Miss;
    shot.contactTime = hit ? std::optional(batch.contactTime[i]) : std::nullopt;
    shot.maxOverlap = hit ? std::optional(batch.maxOverlap[i]) : std::nullopt;
  }
}

void ShotSimulator::readOutcome(Shot& shot, Vec2 kick) const {
  const Vec2 start{setup_.speed, 0};
  const Shares gained = share(setup_, kick);
  shot.strikerVelocity = start + gained.striker;
  shot.targetVelocity = gained.target;

  if (kick == Vec2{}) {
    shot.outcome = Outcome::Miss;
  } else {
    const bool headOn = abs(shot.offset) < headOnOffset * setup_.reach();
    shot.outcome = headOn ? Outcome::HeadOn : Outcome::Scattered;
  }

  const double massRatio = setup_.target.mass / setup_.striker.mass;
  const double after =
      squaredLength(shot.strikerVelocity) + massRatio * squaredLength(shot.targetVelocity);
  shot.energyChange = after / squaredLength(start) - 1;
  shot.momentumError =
      length(shot.strikerVelocity + shot.targetVelocity * massRatio - start) / setup_.speed;
}

}  // namespace locus
