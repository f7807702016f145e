#include "core/tracks/measure/noise.hpp"

#include <array>

namespace locus {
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

std::vector<double> roughnessOf(std::span<const TrackPoint> marks, std::size_t lag) {
  std::vector<double> all;
  for (std::size_t i = 0; i + 3 * lag < marks.size(); ++i) {
    const double difference = thirdDifference(
        std::array{marks[i], marks[i + lag], marks[i + 2 * lag], marks[i + 3 * lag]});
    if (std::isfinite(difference) && difference > 0) all.push_back(difference / rayleighMedian);
  }
  return all;
}

}  // namespace locus
