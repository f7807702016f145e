#include "core/shot/convergence.hpp"

#include <algorithm>
#include <cmath>

#include <boost/math/statistics/linear_regression.hpp>

#include "core/base/choice.hpp"
#include "core/base/error.hpp"
#include "core/base/language.hpp"
#include "core/base/text.hpp"
#include "core/math/round_number.hpp"
#include "core/shot/reference.hpp"

namespace locus {
namespace {

constexpr std::size_t mostShots = 201;
constexpr int levels = 8;

/// `precise` falls to rounding within a factor of a few in the step, so its steps start longer and
/// shrink more slowly.
std::vector<double> stepsFor(const Setup& setup) {
  const bool precise = std::holds_alternative<Precise>(setup.integrator);
  const double contact = setup.contactTime();
  double dt = setup.dt.value_or(precise ? contact / 2 : roundDown(contact / 20));
  std::vector<double> steps;
  for (int level = 0; level < levels; ++level) {
    steps.push_back(dt);
    dt /= precise ? 1.25 : 2;
  }
  return steps;
}

std::optional<double> observedOrder(const std::vector<ConvergencePoint>& points,
                                    Angle errorOfReference) {
  std::vector<double> logSteps;
  std::vector<double> logErrors;
  for (const ConvergencePoint& point : points) {
    if (point.error < errorOfReference) break;
    logSteps.push_back(std::log(point.dt));
    logErrors.push_back(std::log(point.error.radians()));
  }
  if (logSteps.size() < 2) return std::nullopt;
  return boost::math::statistics::simple_ordinary_least_squares(logSteps, logErrors).second;
}

}  // namespace

std::vector<ConvergenceSeries> converge(const Setup& setup, const EvenRange& offsets,
                                        Threads threads, const Progress& progress) {
  if (setup.material.isRigid()) {
    fail(
        "a rigid hit is one impulse and takes no steps, so nothing converges; use a soft "
        "--contact");
  }
  if (setup.unstable)
    fail(
        "--allow-unstable: these shots are not stable, so nothing converges; leave it out, and "
        "follow the advice");
  if (setup.dt && *setup.dt < setup.contactTime() / 1e4) {
    fail("--dt {step} is the first of {count} ever smaller steps here; use {least} or more",
         *setup.dt, levels, rough(roundUp(setup.contactTime() / 1e4)));
  }
  const EvenRange sample = offsets.thinned(mostShots);

  std::vector<std::optional<theory::Prediction>> expected(sample.count);
  for (std::size_t i = 0; i < sample.count; ++i) expected[i] = referenceSolution(setup, sample[i]);
  if (std::ranges::none_of(expected, [](const auto& one) { return one.has_value(); })) {
    fail(
        "every shot misses or is head-on, so there is no angle to converge; use an --offset of "
        "size {least} to under {most}",
        rough(headOnOffset * setup.reach()), rough(setup.reach(), 6));
  }

  std::vector<ConvergenceSeries> all;
  const auto integrators = allChoices(Integrator{});
  for (const Integrator& integrator : integrators) {
    Setup trial = setup;
    trial.integrator = integrator;
    ConvergenceSeries series{integrator, {}, {}};
    const double done = static_cast<double>(all.size()) / static_cast<double>(integrators.size());
    for (const double dt : stepsFor(trial)) {
      trial.dt = dt;
      std::vector<Angle> errors;
      auto prediction = expected.begin();
      runSweep(
          {trial, sample}, threads, [&](double) { progress(done); },
          [&](std::span<const Shot> shots) {
            for (const Shot& shot : shots) {
              const auto& one = *prediction++;
              const std::optional<Angle> error = one ? directionError(shot, *one) : std::nullopt;
              if (error) errors.push_back(*error);
            }
          });
      std::ranges::sort(errors);
      if (!errors.empty()) series.points.push_back({dt, errors[errors.size() / 2], errors.back()});
    }
    series.order = observedOrder(series.points, referenceError(setup));
    all.push_back(series);
  }
  return all;
}

}  // namespace locus
