#include "core/lab/reference.hpp"

#include <algorithm>

namespace locus {
namespace {

theory::Hit hitOf(const Setup& setup, double offset) {
  return {offset, setup.reach(), setup.striker.mass / setup.target.mass};
}

bool isIntegrated(const Setup& setup) {
  return !setup.material.isRigid() && !setup.material.isElastic();
}

}  // namespace

bool shouldScatter(const Setup& setup, double offset) {
  return abs(offset) >= headOnOffset * setup.reach() && abs(offset) < setup.reach();
}

theory::Prediction rigidTheory(const Setup& setup, double offset) {
  return theory::rigid(hitOf(setup, offset), setup.material.restitution());
}

std::optional<theory::Prediction> referenceSolution(const Setup& setup, double offset,
                                                    Accuracy accuracy) {
  if (!shouldScatter(setup, offset)) return std::nullopt;
  const std::optional<double> exponent = exponentOf(setup.material.law());
  if (!exponent) return rigidTheory(setup, offset);
  const theory::Potential potential{setup.material.stiffness(), *exponent,
                                    setup.reducedMass() * square(setup.speed) / 2};
  if (!isIntegrated(setup)) return theory::elastic(hitOf(setup, offset), potential);
  return theory::damped(hitOf(setup, offset), potential, setup.material.restitution(),
                        accuracy == Accuracy::ForChecks ? 1e-14 : 1e-6);
}

Angle referenceError(const Setup& setup) {
  return Angle::fromDegrees(isIntegrated(setup) ? 1e-11 : 1e-12);
}

std::optional<Angle> directionError(const Shot& shot, const theory::Prediction& expected) {
  if (shot.outcome != Outcome::Scattered) return std::nullopt;
  return std::max(apart(heading(shot.strikerVelocity), expected.striker),
                  apart(heading(shot.targetVelocity), expected.target));
}

}  // namespace locus
