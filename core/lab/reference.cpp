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

bool shouldScatter(const Setup& setup, double offset) {
  return !isHeadOn(setup, offset) && abs(offset) < setup.reach();
}

theory::Prediction rigidTheory(const Setup& setup, double offset) {
  if (setup.material.hasFriction() || setup.cloth)
    return theory::rigidWithSpin(spinningHitOf(setup, offset));
  return withSpinsUnchanged(theory::rigid(hitOf(setup, offset), setup.material.restitution()),
                            setup);
}

std::optional<theory::Prediction> referenceSolution(const Setup& setup, double offset,
                                                    Accuracy accuracy) {
  if (!shouldScatter(setup, offset)) return std::nullopt;
  const std::optional<double> exponent = exponentOf(setup.material.law());
  if (!exponent) return rigidTheory(setup, offset);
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

Angle referenceError(const Setup& setup) {
  return Angle::fromDegrees(isIntegrated(setup) ? 1e-11 : 1e-12);
}

std::optional<Angle> directionError(const Shot& shot, const theory::Prediction& expected) {
  if (shot.outcome != Outcome::Scattered) return std::nullopt;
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
