#include "core/lab/reference.hpp"

#include <algorithm>

namespace locus {
namespace {

theory::Hit hitOf(const Setup& setup, double offset) {
  return {offset, setup.reach(), setup.striker.mass / setup.target.mass};
}

bool isIntegrated(const Setup& setup) {
  return !setup.material.isRigid() && (!setup.material.isElastic() || setup.material.hasFriction());
}

theory::SpinningHit spinningHitOf(const Setup& setup, double offset) {
  const Coulomb coulomb = setup.material.coulomb();
  return {hitOf(setup, offset),
          setup.speed,
          {setup.striker.radius, setup.target.radius},
          {setup.striker.spin, setup.target.spin},
          setup.inertia,
          setup.material.restitution(),
          coulomb.friction,
          coulomb.tangentialRestitution,
          setup.cloth ? std::optional(setup.cloth->roll) : std::nullopt};
}

/// Without friction the spins keep their energy, which makes any loss a smaller part of the whole.
theory::Prediction withSpinsUnchanged(theory::Prediction prediction, const Setup& setup) {
  prediction.energyChange *= setup.striker.mass * square(setup.speed) / 2 / setup.energy();
  return prediction;
}

}  // namespace

namespace {

/// A prediction for `setup.withRestingTarget()`, in the lab. The energy lost is the same in each
/// frame.
theory::Prediction inLab(theory::Prediction prediction, const Setup& setup) {
  if (!setup.targetMoves()) return prediction;
  prediction.energyChange *= setup.withRestingTarget().energy() / setup.energy();
  return theory::boosted(prediction, setup.striker.mass / setup.target.mass, {setup.speed, 0},
                         setup.targetVelocity);
}

theory::Prediction rigidOnRestingTarget(const Setup& setup, double offset) {
  if (setup.material.isSticky()) return theory::sticking(spinningHitOf(setup, offset));
  if (setup.material.hasFriction() || setup.cloth)
    return theory::rigidWithSpin(spinningHitOf(setup, offset));
  return withSpinsUnchanged(theory::rigid(hitOf(setup, offset), setup.material.restitution()),
                            setup);
}

theory::Prediction onRestingTarget(const Setup& setup, double offset, Accuracy accuracy) {
  const std::optional<double> exponent = exponentOf(setup.material.law());
  if (!exponent) return rigidOnRestingTarget(setup, offset);
  const theory::Potential potential{setup.material.stiffness(), *exponent,
                                    setup.reducedMass() * square(setup.speed) / 2};
  if (!isIntegrated(setup)) return theory::elastic(hitOf(setup, offset), potential);
  const double tolerance = accuracy == Accuracy::ForChecks     ? 1e-14
                           : accuracy == Accuracy::ForCaptions ? 1e-9
                                                               : 1e-6;
  if (setup.material.hasFriction())
    return theory::softWithFriction(spinningHitOf(setup, offset), potential, tolerance);
  return withSpinsUnchanged(
      theory::damped(hitOf(setup, offset), potential, setup.material.restitution(), tolerance),
      setup);
}

}  // namespace

bool shouldScatter(const Setup& setup, double offset) {
  return !isHeadOn(setup, offset) && abs(offset) < setup.reach() && setup.canMeet();
}

theory::Prediction rigidTheory(const Setup& setup, double offset) {
  return inLab(rigidOnRestingTarget(setup.withRestingTarget(), offset), setup);
}

std::optional<theory::Prediction> referenceSolution(const Setup& setup, double offset,
                                                    Accuracy accuracy) {
  if (!shouldScatter(setup, offset)) return std::nullopt;
  // Polar coordinates cannot follow one centre through the other.
  if (setup.isTooSoft() && abs(offset) < headOnOffset * setup.reach()) return std::nullopt;
  return inLab(onRestingTarget(setup.withRestingTarget(), offset, accuracy), setup);
}

std::optional<Angle> greatestDeflection(const Setup& setup) {
  const bool applies = setup.striker.mass > setup.target.mass && setup.material.isElastic() &&
                       !setup.material.hasFriction() && !setup.targetMoves() && !setup.cloth;
  return applies ? std::optional(theory::greatestDeflection(setup.striker.mass / setup.target.mass))
                 : std::nullopt;
}

Angle referenceError(const Setup& setup) {
  return Angle::fromDegrees(isIntegrated(setup) ? 1e-11 : 1e-12);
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
