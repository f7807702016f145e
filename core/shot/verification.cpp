#include "core/shot/verification.hpp"

#include "core/shot/reference.hpp"

namespace locus {
namespace {

bool exceeds(const std::optional<Worst>& worst, double limit) {
  return worst && worst->size > limit;
}

/// What takes a shot of this setup away from 90 degrees, in the order of `MissCause`.
std::vector<MissCause> physicalCauses(const Setup& setup) {
  if (setup.material.isSticky()) return {MissCause::Restitution};
  std::vector<MissCause> causes;
  if (setup.striker.mass != setup.target.mass) causes.push_back(MissCause::UnequalMasses);
  if (!setup.material.isElastic()) causes.push_back(MissCause::Restitution);
  if (setup.material.hasFriction()) causes.push_back(MissCause::Friction);
  if (setup.targetVelocity.x != 0) causes.push_back(MissCause::MovingTarget);
  if (setup.isRelativistic()) causes.push_back(MissCause::Relativity);
  return causes;
}

/// How well a shot that should not give 90 degrees serves as the example. Along a variation the
/// offset is fixed, so the shot that is furthest from 90 serves best.
double meritAsExample(const SweepAxis& axis, const Shot& shot, const theory::Prediction& expected) {
  return axis.shotAt ? apart(expected.separation(), rightAngle).degrees()
                     : -abs(shot.offset - axis.setup.reach() / 2);
}

void check(Verification& result, const SweepAxis& axis, const Setup& setup, const Shot& shot,
           const theory::Prediction& expected) {
  if (shot.outcome == Outcome::Miss) ++result.steppedOver;
  const std::optional<Angle> direction = directionError(shot, expected);
  if (!direction) return;
  const auto note = [&](std::optional<Worst>& worst, double size) {
    if (!worst || size > worst->size) worst = Worst{size, shot, expected, setup};
  };
  const std::optional<Angle> separation = shot.separation();
  ++(separation ? result.measured : result.stuck);
  if (!separation || apart(expected.separation(), rightAngle) > result.tolerance)
    note(result.example, meritAsExample(axis, shot, expected));
  if (separation) {
    note(result.fromRightAngle, abs(separation->degrees() - 90));
    note(result.separationError, apart(*separation, expected.separation()).degrees());
  }
  note(result.directionError, direction->degrees());
  note(result.energyError, abs(shot.energyChange - expected.energyChange));
  note(result.momentumError, shot.momentumError);
  note(result.angularMomentumError, shot.angularMomentumError);
}

std::vector<MissCause> causesOf(const Verification& result) {
  const double degrees = result.tolerance.degrees();
  std::vector<MissCause> causes =
      result.example ? physicalCauses(result.example->setup) : std::vector<MissCause>{};
  const bool unexplained = causes.empty() && exceeds(result.fromRightAngle, degrees);
  if (unexplained || result.steppedOver > 0 || exceeds(result.separationError, degrees) ||
      exceeds(result.directionError, degrees) ||
      exceeds(result.energyError, result.relativeTolerance()) ||
      exceeds(result.angularMomentumError, result.relativeTolerance())) {
    causes.push_back(MissCause::NumericalError);
  }
  if (result.measured + result.stuck == 0) causes.push_back(MissCause::NothingMeasured);
  return causes;
}

}  // namespace

Verification verify(const SweepAxis& axis, Angle tolerance, Threads threads,
                    const Progress& progress) {
  Verification result;
  result.tolerance = tolerance;
  std::vector<std::pair<Setup, std::optional<theory::Prediction>>> expected;
  runSweep(axis, threads, progress, [&](std::span<const Shot> shots) {
    expected.resize(shots.size());
    // A short sweep is over before threads could start.
    parallelFor(shots.size(), axis.values.count > 1000 ? threads : Threads{}, [&](std::size_t i) {
      const auto [setup, offset] = axis[result.shots + i];
      expected[i] = {setup, referenceSolution(setup, offset)};
    });
    for (std::size_t i = 0; i < shots.size(); ++i) {
      if (const auto& [setup, prediction] = expected[i]; prediction)
        check(result, axis, setup, shots[i], *prediction);
    }
    result.shots += shots.size();
  });
  result.causes = causesOf(result);
  return result;
}

}  // namespace locus
