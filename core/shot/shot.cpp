#include "core/shot/shot.hpp"

#include <algorithm>

#include "core/base/error.hpp"
#include "core/base/language.hpp"
#include "core/base/text.hpp"
#include "core/shot/encounters/impulse.hpp"
#include "core/shot/touch.hpp"

namespace locus {

namespace {

void readRelativistic(const Setup& setup, Shot& shot) {
  const auto [striker, target] = std::pair{shot.strikerVelocity, shot.targetVelocity};
  const Vec2 before = setup.momentumOf(setup.striker, {setup.speed, 0});
  shot.momentumError = length(setup.momentumOf(setup.striker, striker) +
                              setup.momentumOf(setup.target, target) - before) /
                       before.x;
  shot.energyChange =
      kineticEnergy(setup, {.striker = {{}, striker}, .target = {{}, target}}) / setup.energy() - 1;
}

}  // namespace

bool isHeadOn(const Setup& setup, double offset) {
  if (abs(offset) >= headOnOffset * setup.reach()) return false;
  if (abs(setup.targetVelocity.y) >= headOnOffset * setup.speed) return false;
  const double slip =
      setup.striker.radius * setup.striker.spin + setup.target.radius * setup.target.spin;
  return lesser(abs(slip), setup.material.friction().coefficient * setup.closingSpeed()) <
         headOnOffset * setup.closingSpeed();
}

std::optional<Angle> Shot::strikerAngle() const {
  const bool stopped = length(strikerVelocity) <= 10 * headOnOffset * length(targetVelocity);
  if ((outcome == Outcome::HeadOn && stopped) ||
      squaredLength(strikerVelocity) <= square(restingSpeed))
    return std::nullopt;
  return heading(strikerVelocity);
}

std::optional<Angle> Shot::targetAngle() const {
  if (targetVelocity == Vec2{} || squaredLength(targetVelocity) < square(restingSpeed))
    return std::nullopt;
  return heading(targetVelocity);
}

std::optional<Angle> Shot::separation() const {
  if (!hasSeparation()) return std::nullopt;
  return angleBetween(strikerVelocity, targetVelocity);
}

ShotSimulator::ShotSimulator(const Setup& setup, Kernel kernel)
    : setup_(setup),
      encounter_(encounterOf(setup)),
      kernel_(kernel),
      perAngularMomentum_(1 / (setup.reducedMass() * setup.closingSpeed() * setup.reach() +
                               abs(setup.momentOfInertia(setup.striker) * setup.striker.spin) +
                               abs(setup.momentOfInertia(setup.target) * setup.target.spin))) {}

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
  std::array<std::optional<Touch>, ContactBatch::size> touches;
  for (std::size_t i = 0; i < shots.size(); ++i) touches[i] = firstTouch(setup_, shots[i].offset);
  std::array<HitEffect, ContactBatch::size> effects;
  encounter_->effectsOf(std::span(touches).first(shots.size()), effects, kernel_);
  const bool rotates = setup_.hasRotation();
  for (std::size_t i = 0; i < shots.size(); ++i) {
    const HitEffect& hit = effects[i];
    Shot& shot = shots[i];
    if (!isFinite(hit.kick) || !std::isfinite(hit.contactTime)) {
      fail("the shot at offset {offset} blew up with a step of {step}; try a smaller --dt",
           shot.offset, rough(setup_.step()));
    }
    readOutcome(shot, touches[i], hit);
    if (rotates) readRotation(shot, touches[i], hit);
  }
}

void ShotSimulator::readRotation(Shot& shot, const std::optional<Touch>& touch,
                                 const HitEffect& hit) const {
  const BothBalls inertias{setup_.momentOfInertia(setup_.striker),
                           setup_.momentOfInertia(setup_.target)};
  shot.spinAfter = BothBalls{setup_.striker.spin, setup_.target.spin} + hit.spinChange;
  if (shot.outcome == Outcome::Stuck)
    shot.spinAfter.y = shot.spinAfter.x;  // They could differ by rounding.
  // The frame of the touch is mirrored, so its orbital change counts clockwise.
  shot.angularMomentumError =
      abs(dot(inertias, hit.spinChange) - setup_.reducedMass() * hit.orbitalChange) *
      perAngularMomentum_;

  Snapshot after = beforeTouch(setup_, shot.offset, 0);
  shot.onCloth = {};
  if (setup_.cloth && touch) {
    after = afterRigidHit(setup_, shot.offset, *touch);
    const TableShot rest = playOnTable(setup_, after);
    const auto direction = [&](const TablePath& path) {
      const Vec2 velocity = path.onceRolling().velocity;
      return length(velocity) > headOnOffset * length(shot.targetVelocity) / 2
                 ? std::optional(heading(velocity))
                 : std::nullopt;
    };
    shot.onCloth = {direction(rest.paths[0].front()), direction(rest.paths[1].front())};
    if (!rest.hits.empty()) shot.onCloth.secondHit = touch->time + rest.hits.front().time;
  } else if (setup_.cloth) {
    shot.onCloth.strikerAngle = Angle{};
  }
  after.striker = {{}, shot.strikerVelocity, shot.spinAfter.x, 0, after.striker.rolling};
  after.target = {{}, shot.targetVelocity, shot.spinAfter.y, 0, after.target.rolling};
  shot.energyChange =
      touch ? (kineticEnergy(setup_, after) + rotationalEnergy(setup_, after)) / setup_.energy() - 1
            : 0;
}

void ShotSimulator::readOutcome(Shot& shot, const std::optional<Touch>& touch,
                                const HitEffect& hit) const {
  const Vec2 kick = touch ? touch->toLab(hit.kick) : Vec2{};
  const Vec2 start{setup_.speed, 0};
  const Shares gained = share(setup_, kick);
  shot.strikerVelocity = start + gained.striker;
  shot.targetVelocity = gained.target;
  if (setup_.targetMoves()) {
    shot.targetVelocity += setup_.targetVelocity;
    shot.restingSpeed = headOnOffset * lesser(setup_.speed, length(setup_.targetVelocity));
  }

  if (kick == Vec2{}) {
    shot.outcome = Outcome::Miss;
    shot.contactTime = shot.maxOverlap = std::nullopt;
  } else {
    shot.outcome = setup_.material.isSticky()      ? Outcome::Stuck
                   : isHeadOn(setup_, shot.offset) ? Outcome::HeadOn
                                                   : Outcome::Scattered;
    shot.contactTime = hit.contactTime;
    shot.maxOverlap = hit.maxOverlap;
  }
  shot.closestApproach = shot.maxOverlap ? setup_.reach() - hit.maxOverlap : abs(shot.offset);
  if (setup_.material.actsAtDistance()) {
    shot.closestApproach = hit.closestApproach;
    shot.contactTime = shot.maxOverlap = std::nullopt;
  }
  shot.angularMomentumError = abs(hit.orbitalChange) * setup_.reducedMass() * perAngularMomentum_;
  if (hit.velocities) {
    shot.strikerVelocity = hit.velocities->front();
    shot.targetVelocity = hit.velocities->back();
    if (setup_.isRelativistic()) return readRelativistic(setup_, shot);
  }

  const double massRatio = setup_.target.mass / setup_.striker.mass;
  const double after =
      squaredLength(shot.strikerVelocity) + massRatio * squaredLength(shot.targetVelocity);
  shot.energyChange =
      after / (squaredLength(start) + massRatio * squaredLength(setup_.targetVelocity)) - 1;
  const double momentumScale = setup_.targetMoves()
                                   ? setup_.speed + massRatio * length(setup_.targetVelocity)
                                   : setup_.speed;
  shot.momentumError = length(shot.strikerVelocity +
                              (shot.targetVelocity - setup_.targetVelocity) * massRatio - start) /
                       momentumScale;
}

}  // namespace locus
