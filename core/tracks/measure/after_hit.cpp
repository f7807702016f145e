#include "core/tracks/measure/after_hit.hpp"

#include <algorithm>

#include "core/tracks/measure/approaches.hpp"
#include "core/tracks/measure/polynomial.hpp"
#include "core/tracks/measure/tuning.hpp"

namespace locus::fit {

std::optional<Estimate> spinDuring(const Track& track, const FittedSegment& segment) {
  const auto [from, to] = std::minmax(segment.nearTime, segment.farTime);
  std::vector<TrackPoint> points;
  for (auto at = std::ranges::lower_bound(track.angles, from, {}, &AnglePoint::time);
       at != track.angles.end() && at->time <= to; ++at)
    points.push_back({at->time, {at->angle, 0}});
  if (points.size() < leastAngles) return std::nullopt;
  const CubicFit fit = fitCubic(points);
  const double residuals = fit.residualSumOfSquares + square(fit.quadratic.coefficient.x) +
                           square(fit.cubic.coefficient.x);
  return Estimate{
      fit.linear.coefficient.x * fit.linear.firstDerivative,
      sqrt(residuals / static_cast<double>(points.size() - 2)) * abs(fit.linear.firstDerivative)};
}

bool stayTogether(const Track& first, const Track& second, const Collision& hit, double window) {
  const double closing = length(hit.striker.incoming - hit.target.incoming);
  const double start = hit.time + hit.duration;
  std::vector<double> distances;
  double watched = 0;
  for (const TrackPoint& mark : relativeMarks(first, second)) {
    if (mark.time < start || (mark.time > start + 2 * window && distances.size() >= leastAngles))
      continue;
    distances.push_back(length(mark.position));
    watched = mark.time - hit.time;
  }
  if (distances.size() < leastAngles) return false;
  // All but the farthest tenth, which allows for a misplaced mark.
  const auto far = distances.begin() + std::ssize(distances) / 10;
  std::ranges::nth_element(distances, far, std::greater<>());
  const double opening = dot(hit.target.outgoing - hit.striker.outgoing, hit.normal());
  return *far - hit.distance() < stuckParting * closing * watched &&
         opening < stuckOpening * closing;
}

}  // namespace locus::fit
