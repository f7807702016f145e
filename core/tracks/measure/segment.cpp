#include "core/tracks/measure/segment.hpp"

#include <algorithm>
#include <vector>

#include "core/tracks/measure/polynomial.hpp"
#include "core/tracks/measure/tuning.hpp"

namespace locus::fit {
namespace {

/// Whether a constant acceleration explains the marks: neither the cubic term nor the residuals are
/// significant. Any three marks fit a parabola, so they are tested against a straight line instead.
bool isSmooth(std::span<const TrackPoint> marks, double noise) {
  const CubicFit fit = fitCubic(marks);
  const double variance = square(noise);
  const auto isNoise = [&](const Term& term) {
    return squaredLength(term.coefficient) < square(lackOfFitSigmas) * variance;
  };
  if (marks.size() < cubicTerms) return isNoise(fit.quadratic);
  const auto degreesOfFreedom = static_cast<double>(2 * (marks.size() - cubicTerms));
  const double mostChiSquared = chiSquaredFactor * degreesOfFreedom +
                                chiSquaredSigmas * std::sqrt(2 * degreesOfFreedom) +
                                chiSquaredOffset;
  return isNoise(fit.cubic) && fit.residualSumOfSquares <= variance * mostChiSquared;
}

bool isStraight(std::span<const TrackPoint> marks, double noise) {
  return length(fitCubic(marks).quadratic.coefficient) < straightSigmas * noise;
}

/// Whether a short run is straight except for its last mark.
bool endsInKink(std::span<const TrackPoint> run, double noise) {
  return run.size() >= cubicTerms && run.size() < shortRunMarks && !isStraight(run, noise) &&
         isStraight(run.first(run.size() - 1), noise);
}

/// The leading marks that are smooth. The search starts from the longest run, because noise can
/// make a short run fail by chance, whereas a wall or a launch makes every longer run fail.
std::span<const TrackPoint> smoothRun(std::span<const TrackPoint> marks, double noise) {
  std::size_t count = marks.size();
  while (count > 2 && !isSmooth(marks.first(count), noise)) count -= 1 + count / shorteningDivisor;
  if (count < marks.size()) count -= count / trimmingDivisor;
  if (endsInKink(marks.first(count), noise)) --count;
  return marks.first(count);
}

std::vector<TrackPoint> without(std::span<const TrackPoint> marks,
                                std::optional<std::size_t> index) {
  std::vector<TrackPoint> others(marks.begin(), marks.end());
  if (index) others.erase(others.begin() + static_cast<std::ptrdiff_t>(*index));
  return others;
}

/// Finds the mark, such as a misplaced click or a repeated frame, whose removal makes the smooth
/// run much longer. Of two removals that do equally well, the one with smaller residuals is chosen.
std::optional<std::size_t> findOutlier(std::span<const TrackPoint> marks, double noise) {
  marks = marks.first(std::min(marks.size(), outlierSearchMarks));
  const std::size_t count = smoothRun(marks, noise).size();
  const std::size_t candidates =
      std::min(marks.size(), count + count / outlierLookAheadDivisor + outlierLookAheadMarks);
  std::size_t longest = count + count / outlierGainDivisor + outlierGainMarks;
  double leastResiduals = infinity;
  std::optional<std::size_t> outlier;
  for (std::size_t i = 0; i < candidates && longest < marks.size(); ++i) {
    const std::vector<TrackPoint> others = without(marks, i);
    const std::span<const TrackPoint> run = smoothRun(others, noise);
    const double residuals = fitCubic(run).residualSumOfSquares;
    if (run.size() < longest || (run.size() == longest && residuals >= leastResiduals)) continue;
    longest = run.size();
    leastResiduals = residuals;
    outlier = i;
  }
  return outlier;
}

/// A quadratic fit in which the coefficients that are not significant have been set to zero.
struct ReducedFit {
  Term constant;
  Term linear;
  Term quadratic;
  bool moves = false;
  bool changesSpeed = false;
  bool curves = false;

  [[nodiscard]] double parameterCount() const {
    return 2 + (moves ? 2 : 0) + (changesSpeed ? 1 : 0) + (curves ? 1 : 0);
  }
};

/// Tests the acceleration along the path, the acceleration across it, and then the velocity.
ReducedFit fitSignificantTerms(std::span<const TrackPoint> marks, double noise) {
  const CubicFit full = fitCubic(marks);
  const Vec2 along = unit(full.linear.coefficient);
  const Vec2 across = perpendicular(along);
  const double tangential = dot(full.quadratic.coefficient, along);
  const double lateral = dot(full.quadratic.coefficient, across);
  const bool canTestAcceleration = marks.size() >= cubicTerms;

  ReducedFit fit{full.constant, full.linear, full.quadratic};
  fit.changesSpeed = canTestAcceleration && abs(tangential) > tangentialSigmas * noise;
  fit.curves = canTestAcceleration && abs(lateral) > lateralSigmas * noise;
  fit.moves =
      fit.changesSpeed || fit.curves || length(full.linear.coefficient) > velocitySigmas * noise;
  fit.quadratic.coefficient =
      along * (fit.changesSpeed ? tangential : 0) + across * (fit.curves ? lateral : 0);
  if (!fit.moves) fit.linear.coefficient = {};
  return fit;
}

/// Evaluates the fit and its derivatives at the first mark.
FittedSegment evaluate(const ReducedFit& fit, std::span<const TrackPoint> marks) {
  FittedSegment segment{.nearTime = marks.front().time,
                        .motion = {marks.front().position, {}},
                        .farTime = marks.back().time,
                        .markCount = marks.size()};
  for (const Term& term : {fit.constant, fit.linear, fit.quadratic}) {
    segment.motion.position += term.coefficient * term.value;
    segment.motion.velocity += term.coefficient * term.firstDerivative;
    segment.acceleration += term.coefficient * term.secondDerivative;
  }
  return segment;
}

/// The coefficients are uncorrelated, so the variances of the terms that were kept add up.
double positionVarianceFactor(const ReducedFit& fit) {
  return square(fit.constant.value) + (fit.moves ? square(fit.linear.value) : 0) +
         (fit.changesSpeed ? square(fit.quadratic.value) : 0);
}

Vec2 velocityVarianceFactor(const ReducedFit& fit, Vec2 velocity) {
  const double linear = square(fit.linear.firstDerivative);
  const double quadratic = square(fit.quadratic.firstDerivative);
  // The error in a straight path's direction depends on its mean speed, so the error across the
  // path scales with the ratio of the speed at the hit to that mean.
  const double squaredMeanSpeed = squaredLength(fit.linear.coefficient) * linear;
  const double squaredRatio = squaredMeanSpeed > 0 ? squaredLength(velocity) / squaredMeanSpeed : 1;
  return {linear + (fit.changesSpeed ? quadratic : 0),
          fit.curves ? linear + quadratic : linear * squaredRatio};
}

double residualSumOfSquares(const FittedSegment& segment, std::span<const TrackPoint> marks) {
  double sum = 0;
  for (const TrackPoint& mark : marks) {
    sum += squaredLength(mark.position - segment.at(mark.time).position);
  }
  return sum;
}

}  // namespace

FittedSegment fitSegment(std::span<const TrackPoint> marks, double noise) {
  const std::optional<std::size_t> outlier = findOutlier(marks, noise);
  const std::vector<TrackPoint> inliers = without(marks, outlier);
  const std::span<const TrackPoint> run = smoothRun(inliers, noise);
  const ReducedFit fit = fitSignificantTerms(run, noise);

  FittedSegment segment = evaluate(fit, run);
  if (outlier) segment.outlierTime = marks[*outlier].time;
  segment.residualSumOfSquares = residualSumOfSquares(segment, run);
  segment.degreesOfFreedom = static_cast<double>(2 * run.size()) - fit.parameterCount();
  segment.velocityVarianceFactor = velocityVarianceFactor(fit, segment.motion.velocity);
  segment.positionVarianceFactor = positionVarianceFactor(fit);
  return segment;
}

}  // namespace locus::fit
