#include "core/tracks/measure/noise.hpp"

#include <array>

#include "core/math/quantile.hpp"
#include "core/tracks/measure/tuning.hpp"

namespace locus {
namespace {

/// The median length of a vector of two independent standard normal variables.
constexpr double rayleighMedian = 1.1774;

/// The third divided difference of four marks, scaled so that it has the noise of one
/// mark whatever their spacing.
Vec2 thirdDifference(std::span<const TrackPoint> four) {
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
  return sum / std::sqrt(squaredWeights);
}

}  // namespace

std::vector<double> roughnessOf(std::span<const TrackPoint> marks, std::size_t lag) {
  std::vector<double> all;
  for (std::size_t i = 0; i + 3 * lag < marks.size(); ++i) {
    const double difference = length(thirdDifference(
        std::array{marks[i], marks[i + lag], marks[i + 2 * lag], marks[i + 3 * lag]}));
    if (std::isfinite(difference) && difference > 0) all.push_back(difference / rayleighMedian);
  }
  return all;
}

double jitterOf(std::span<const std::span<const TrackPoint>> paths, double noise) {
  std::vector<double> along;
  std::vector<double> across;
  for (const std::span<const TrackPoint> marks : paths) {
    for (std::size_t i = 0; i + 3 < marks.size(); ++i) {
      const Vec2 travel = marks[i + 3].position - marks[i].position;
      if (length(travel) < 3 * tuning::clearSigmas * noise) continue;
      const Vec2 inTime = thirdDifference(marks.subspan(i, 4)) *
                          (abs(marks[i + 3].time - marks[i].time) / length(travel));
      along.push_back(abs(dot(inTime, unit(travel))));
      across.push_back(abs(cross(inTime, unit(travel))));
    }
  }
  // Noise alone makes the two alike. The median size of a standard normal variable is 0.67.
  const double excess = square(quantileOf(along, 0.5)) - square(2 * quantileOf(across, 0.5));
  return along.size() < 3 * tuning::fewMarks ? 0 : sqrt(greater(excess, 0.0)) / 0.67;
}

}  // namespace locus
