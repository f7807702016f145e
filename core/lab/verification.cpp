#include "core/lab/verification.hpp"

#include "core/lab/reference.hpp"

namespace locus {
namespace {

bool exceeds(const std::optional<Worst>& worst, double limit) {
  return worst && worst->size > limit;
}

void check(Verification& result, const Shot& shot, const theory::Prediction& expected,
           double reach) {
  const std::optional<Angle> separation = shot.separation();
  const std::optional<Angle> direction = directionError(shot, expected);
  if (!separation || !direction) {
    ++result.steppedOver;
    return;
  }
  ++result.measured;
  const auto note = [&](std::optional<Worst>& worst, double size) {
    if (!worst || size > worst->size) worst = Worst{size, shot, expected};
  };
  note(result.fromRightAngle, abs(separation->degrees() - 90));
  if (apart(expected.separation(), rightAngle) > result.tolerance) {
    note(result.example, -abs(shot.offset - reach / 2));
  }
  note(result.separationError, apart(*separation, expected.separation()).degrees());
  note(result.directionError, direction->degrees());
  note(result.energyError, abs(shot.energyChange - expected.energyChange));
  note(result.momentumError, shot.momentumError);
  note(result.angularMomentumError, shot.angularMomentumError);
}

std::vector<Cause> causesOf(const Verification& result, const Setup& setup) {
  const double degrees = result.tolerance.degrees();
  std::vector<Cause> causes;
  if (result.example) {
    if (setup.striker.mass != setup.target.mass) causes.push_back(Cause::UnequalMasses);
    if (!setup.material.isElastic()) causes.push_back(Cause::Restitution);
    if (setup.material.hasFriction()) causes.push_back(Cause::Friction);
  }
  const bool unexplained = causes.empty() && exceeds(result.fromRightAngle, degrees);
  if (unexplained || result.steppedOver > 0 || exceeds(result.separationError, degrees) ||
      exceeds(result.directionError, degrees) ||
      exceeds(result.energyError, result.relativeTolerance()) ||
      exceeds(result.momentumError, result.relativeTolerance()) ||
      exceeds(result.angularMomentumError, result.relativeTolerance())) {
    causes.push_back(Cause::NumericalError);
  }
  if (result.measured == 0) causes.push_back(Cause::NothingMeasured);
  return causes;
}

}  // namespace

Verification verify(const Setup& setup, const EvenRange& offsets, Angle tolerance, Threads threads,
                    const Progress& progress) {
  Verification result;
  result.tolerance = tolerance;
  result.shots = offsets.count;

  std::vector<std::optional<theory::Prediction>> expected;
  runSweep({setup, offsets}, threads, progress, [&](std::span<const Shot> shots) {
    expected.resize(shots.size());
    // A short sweep is over before threads could start.
    parallelFor(shots.size(), offsets.count > 1000 ? threads : Threads{},
                [&](std::size_t i) { expected[i] = referenceSolution(setup, shots[i].offset); });
    for (std::size_t i = 0; i < shots.size(); ++i) {
      if (const auto& prediction = expected[i]) check(result, shots[i], *prediction, setup.reach());
    }
  });
  result.causes = causesOf(result, setup);
  return result;
}

}  // namespace locus
