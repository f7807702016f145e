#include "core/tracks/read/angles.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/base/language.hpp"
#include "core/math/angle.hpp"
#include "core/math/quantile.hpp"

namespace locus {
namespace {

constexpr double wholeTurn = 2 * std::numbers::pi;
/// In radians a second this is ten turns, which pucks seldom reach; in degrees it is a slow spin.
constexpr double fastestSpin = 60;
/// Two directions this close, in radians, are the same one but for rounding and noise.
constexpr double sameDirection = 0.03;
/// A puck's own angle may pass through such a direction, but does not follow it for this share of
/// the frames.
constexpr double followingShare = 0.8;
/// The rate of turning is taken over this many frames, to average out their noise.
constexpr std::size_t framesForRate = 4;

/// Whether the angle follows `direction(marks, i)`, which is a vector for each mark.
template <class Direction>
bool follows(const Track& track, double radiansPerUnit, const Direction& direction) {
  std::vector<double> misses;
  auto angle = track.angles.begin();
  for (std::size_t i = 1; i + 1 < track.marks.size(); ++i) {
    while (angle != track.angles.end() && angle->time < track.marks[i].time) ++angle;
    const Vec2 along = direction(track.marks, i);
    if (angle == track.angles.end() || along == Vec2{}) continue;
    misses.push_back(std::abs(
        std::remainder(angle->angle * radiansPerUnit - std::atan2(along.y, along.x), wholeTurn)));
  }
  return !misses.empty() && quantileOf(misses, followingShare) < sameDirection;
}

bool isOnlyADirection(const Track& track) {
  const auto position = [](const auto& marks, std::size_t i) { return marks[i].position; };
  const auto velocity = [](const auto& marks, std::size_t i) {
    return marks[i + 1].position - marks[i - 1].position;
  };
  return std::ranges::any_of(std::array{1.0, oneDegree}, [&](double size) {
    return follows(track, size, position) || follows(track, size, velocity);
  });
}

double unitShownBy(Recording& recording) {
  double largest = 0;
  double largestFirst = 0;
  double fastest = 0;
  bool wrapsInDegrees = false;
  for (const Track& marker : recording.tracks) {
    const std::vector<AnglePoint>& angles = marker.angles;
    std::vector<double> rates;
    for (std::size_t i = 1; i < angles.size(); ++i) {
      const double step = std::abs(angles[i].angle - angles[i - 1].angle);
      wrapsInDegrees = wrapsInDegrees || (step > 270 && step <= 360);
      largest = std::max(largest, std::abs(angles[i].angle));
      const AnglePoint& earlier = angles[i - std::min(i, framesForRate)];
      rates.push_back(std::abs(angles[i].angle - earlier.angle) / (angles[i].time - earlier.time));
    }
    if (!angles.empty()) largestFirst = std::max(largestFirst, std::abs(angles.front().angle));
    fastest = std::max(fastest, quantileOf(rates, followingShare));
  }
  constexpr double roundedTurn = 6.3;
  if (largest <= roundedTurn) return 1;
  if (wrapsInDegrees) return oneDegree;
  const bool degrees = fastest > fastestSpin || (largestFirst > roundedTurn && largest <= 360);
  recording.warnings.push_back(
      tr(degrees ? translatable("the angles have no unit, and were taken as degrees; "
                                "write (deg) or (rad) in their headings to settle it")
                 : translatable("the angles have no unit, and were taken as radians; "
                                "write (deg) or (rad) in their headings to settle it")));
  return degrees ? oneDegree : 1;
}

}  // namespace

void unwrap(std::vector<AnglePoint>& angles) {
  for (std::size_t i = 1; i < angles.size(); ++i) {
    const AnglePoint& last = angles[i - 1];
    double expected = last.angle;
    if (i > framesForRate) {
      const AnglePoint& earlier = angles[i - 1 - framesForRate];
      const double frames =
          framesForRate * (angles[i].time - last.time) / (last.time - earlier.time);
      const bool afterGap = frames > 1.5 && std::isfinite(frames);
      if (afterGap) expected += (last.angle - earlier.angle) / framesForRate * frames;
    }
    angles[i].angle += wholeTurn * std::round((expected - angles[i].angle) / wholeTurn);
  }
}

void dropDirections(Recording& recording) {
  for (Track& marker : recording.tracks) {
    if (!marker.angles.empty() && isOnlyADirection(marker)) marker.angles.clear();
  }
}

void settleAngles(Recording& recording, bool areRadians) {
  const double size = areRadians ? 1 : unitShownBy(recording);
  for (Track& marker : recording.tracks) {
    for (AnglePoint& point : marker.angles) point.angle *= size;
    unwrap(marker.angles);
  }
}

}  // namespace locus
