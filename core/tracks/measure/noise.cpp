#include "core/tracks/measure/noise.hpp"

#include <algorithm>

#include "core/tracks/measure/tuning.hpp"

namespace locus::fit {
namespace {

/// The median length of a vector of two independent standard normal variables.
constexpr double rayleighMedian = 1.1774;

/// The length of the third divided difference of four marks, scaled so that it has the noise of one
/// mark whatever their spacing.
double thirdDifference(std::span<const TrackPoint> four) {
  const double duration = four.back().time - four.front().time;
  Vec2 sum;
  double squaredWeights = 0;
  for (const TrackPoint& mark : four) {
    double weight = 1;
    for (const TrackPoint& other : four) {
      if (&other != &mark) weight *= duration / (mark.time - other.time);
    }
    sum += (mark.position - four.back().position) * weight;
    squaredWeights += square(weight);
  }
  return length(sum) / std::sqrt(squaredWeights);
}

}  // namespace

double estimateNoise(std::span<const TrackPoint> marks) {
  std::vector<double> differences;
  for (std::size_t i = 0; i + 4 <= marks.size(); ++i) {
    const double difference = thirdDifference(marks.subspan(i, 4));
    if (std::isfinite(difference)) differences.push_back(difference);
  }
  if (differences.empty()) return 0;
  const auto median = differences.begin() + (std::ssize(differences) - 1) / 2;
  std::ranges::nth_element(differences, median);
  return *median / rayleighMedian;
}

double quantisationNoise(std::span<const TrackPoint> marks, double contactDistance) {
  // On a grid, every second difference is a whole number of steps, and the smallest is one step.
  std::vector<double> secondDifferences;
  for (std::size_t i = 2; i < marks.size(); ++i) {
    const Vec2 difference = marks[i].position - marks[i - 1].position * 2 + marks[i - 2].position;
    for (const double size : {abs(difference.x), abs(difference.y)}) {
      if (size > leastNoise * contactDistance) secondDifferences.push_back(size);
    }
  }
  if (secondDifferences.size() < leastGridSamples) return 0;
  const double step = std::ranges::min(secondDifferences);
  const auto onGrid = [&](double size) {
    return abs(std::remainder(size, step)) < gridTolerance * step;
  };
  const bool quantised =
      step < coarsestGrid * contactDistance && std::ranges::all_of(secondDifferences, onGrid);
  // An error that is uniform over one step has a variance of a twelfth of the step squared.
  return quantised ? step / std::sqrt(12) : 0;
}

}  // namespace locus::fit
