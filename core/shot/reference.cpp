#include "core/shot/reference.hpp"

#include <algorithm>

#include "core/shot/encounters/impulse.hpp"

namespace locus {
namespace {}  // namespace

namespace {

/// A prediction for `setup.withRestingTarget()`, in the lab. The energy lost is the same in each
/// frame.
theory::Prediction inLab(theory::Prediction prediction, const Setup& setup) {
  if (!setup.targetMoves()) return prediction;
  prediction.energyChange *= setup.withRestingTarget().energy() / setup.energy();
  return theory::boosted(prediction, setup.striker.mass / setup.target.mass, {setup.speed, 0},
                         setup.targetVelocity);
}

}  // namespace

bool shouldScatter(const Setup& setup, double offset) {
  return !isHeadOn(setup, offset) && firstTouch(setup, offset).has_value();
}

theory::Prediction rigidTheory(const Setup& setup, double offset) {
  return inLab(predictImpulse(setup.withRestingTarget(), offset), setup);
}

std::optional<theory::Prediction> referenceSolution(const Setup& setup, double offset,
                                                    Accuracy accuracy) {
  if (!shouldScatter(setup, offset)) return std::nullopt;
  // Polar coordinates cannot follow one centre through the other.
  if (setup.isTooSoft() && abs(offset) < headOnOffset * setup.reach()) return std::nullopt;
  const double tolerance = accuracy == Accuracy::ForChecks     ? 1e-14
                           : accuracy == Accuracy::ForCaptions ? 1e-9
                                                               : 1e-4;
  return inLab(encounterOf(setup.withRestingTarget())->predict(offset, tolerance), setup);
}

std::optional<Angle> greatestDeflection(const Setup& setup) {
  const bool applies = setup.striker.mass > setup.target.mass && setup.material.isElastic() &&
                       !setup.material.hasFriction() && !setup.targetMoves() && !setup.cloth;
  return applies ? std::optional(theory::greatestDeflection(setup.striker.mass / setup.target.mass))
                 : std::nullopt;
}

Angle referenceError(const Setup& setup) {
  const Material& material = setup.material;
  const bool isIntegrated =
      material.actsAtDistance() ||
      (material.isSoft() && (!material.isElastic() || material.hasFriction()));
  return Angle::fromDegrees(isIntegrated ? 1e-11 : 1e-12);
}

std::optional<Angle> directionError(const Shot& shot, const theory::Prediction& expected) {
  const bool turnsTogether =
      shot.outcome == Outcome::Stuck && shot.strikerAngle() && shot.targetAngle();
  if (!shot.separation() && !turnsTogether) return std::nullopt;
  Angle worst = std::max(apart(heading(shot.strikerVelocity), expected.striker),
                         apart(heading(shot.targetVelocity), expected.target));
  if (const auto& rolling = expected.onceRolling) {
    worst =
        std::max({worst, apart(shot.onCloth.strikerAngle.value_or((*rolling)[0]), (*rolling)[0]),
                  apart(shot.onCloth.targetAngle.value_or((*rolling)[1]), (*rolling)[1])});
  }
  return worst;
}

}  // namespace locus
