#include "core/lab/yardstick.hpp"

#include <algorithm>

namespace locus {
namespace {

theory::Hit hitOf(const Setup& setup, double offset) {
  return {offset, setup.reach(), setup.striker.mass / setup.target.mass};
}

Setup refined(Setup setup) {
  setup.integrator = Precise{};
  setup.dt.reset();
  setup.dt = setup.step() / 4;
  return setup;
}

}  // namespace

bool shouldScatter(const Setup& setup, double offset) {
  return abs(offset) >= headOnOffset * setup.reach() && abs(offset) < setup.reach();
}

bool hasTheory(const Setup& setup) {
  return setup.material.isRigid() || setup.material.isElastic();
}

theory::Prediction rigidTheory(const Setup& setup, double offset) {
  return theory::rigid(hitOf(setup, offset), setup.material.restitution());
}

Yardstick::Yardstick(const Setup& setup) : setup_(setup), finer_(refined(setup)) {}

std::optional<theory::Prediction> Yardstick::at(double offset) const {
  if (!shouldScatter(setup_, offset)) return std::nullopt;
  if (!hasTheory(setup_)) {
    const Shot shot = finer_.fire(offset);
    return theory::Prediction{heading(shot.strikerVelocity), heading(shot.targetVelocity),
                              shot.energyChange};
  }
  const std::optional<double> exponent = exponentOf(setup_.material.law());
  if (!exponent) return rigidTheory(setup_, offset);
  return theory::elastic(hitOf(setup_, offset), {setup_.material.stiffness(), *exponent,
                                                 setup_.reducedMass() * square(setup_.speed) / 2});
}

std::optional<Angle> directionError(const Shot& shot, const theory::Prediction& expected) {
  if (shot.outcome != Outcome::Scattered) return std::nullopt;
  return std::max(apart(heading(shot.strikerVelocity), expected.striker),
                  apart(heading(shot.targetVelocity), expected.target));
}

}  // namespace locus
