#include "core/tracks/read/markers/groups.hpp"

#include <algorithm>

#include "core/base/limits.hpp"
#include "core/math/quantile.hpp"

namespace locus {
namespace {

/// This share of the values at each end of a range is put down to faults of the tracking.
constexpr double faultyShare = 0.02;
constexpr std::size_t fewestSightings = 5;
/// A marker seen in under this share of the frames of the best one is a passing reflection.
constexpr double leastSeenShare = 0.2;
/// A marker that travels under this share of the typical furthest way is fixed to the table.
constexpr double leastTravelShare = 0.02;
/// The distance between markers on one body varies by less than these shares of that distance, and
/// of the way that they travel. Both leave room for marks made by hand.
constexpr double slackOfDistance = 0.35;
constexpr double slackOfTravel = 0.1;
/// The colliding pair comes closer than this share of the distance that any other pair does.
constexpr double clearlyCloser = 0.6;

double rangeOf(const std::vector<double>& values) {
  return quantileOf(values, 1 - faultyShare) - quantileOf(values, faultyShare);
}

double travelOf(const MarkerTrack& marker) {
  std::vector<double> xs;
  std::vector<double> ys;
  for (const TrackPoint& mark : marker.track.marks) {
    xs.push_back(mark.position.x);
    ys.push_back(mark.position.y);
  }
  return length(Vec2{rangeOf(xs), rangeOf(ys)});
}

std::vector<double> distancesBetween(const MarkerTrack& a, const MarkerTrack& b) {
  std::vector<double> distances;
  for (const auto& [time, position] : a.track.marks) {
    if (const auto other = positionAt(b.track, time))
      distances.push_back(length(*other - position));
  }
  return distances;
}

/// A reflection that flits about goes as far in one frame as in many.
bool flits(const MarkerTrack& marker) {
  constexpr double longestStepShare = 0.25;
  const std::vector<TrackPoint>& marks = marker.track.marks;
  std::vector<double> steps;
  for (std::size_t i = 1; i < marks.size(); ++i)
    steps.push_back(length(marks[i].position - marks[i - 1].position));
  return quantileOf(steps, 0.5) > longestStepShare * travelOf(marker);
}

}  // namespace

bool areOnOneBody(const MarkerTrack& a, const MarkerTrack& b) {
  const std::vector<double> distances = distancesBetween(a, b);
  if (distances.size() < fewestSightings) return false;
  const double slack = rangeOf(distances);
  return slack < slackOfDistance * quantileOf(distances, 0.5) &&
         slack < slackOfTravel * std::max(travelOf(a), travelOf(b));
}

std::vector<MarkerGroup> movingGroups(const MarkerSet& recording) {
  std::size_t mostSeen = 0;
  for (const MarkerTrack& marker : recording.markers)
    mostSeen = std::max(mostSeen, marker.track.marks.size());
  MarkerGroup moving;
  double furthest = 0;
  for (const MarkerTrack& marker : recording.markers) {
    const std::size_t seen = marker.track.marks.size();
    if (seen < fewestSightings ||
        static_cast<double>(seen) < leastSeenShare * static_cast<double>(mostSeen) ||
        flits(marker)) {
      continue;
    }
    moving.push_back(&marker);
    furthest = std::max(furthest, travelOf(marker));
  }
  std::erase_if(moving, [&](const MarkerTrack* one) {
    return travelOf(*one) <= leastTravelShare * furthest;
  });
  if (moving.size() > limits::movingMarkers) {
    fail("{}: its {} moving markers pass the limit of {}; name the two centres with --pucks",
         recording.place, moving.size(), limits::movingMarkers);
  }
  std::vector<MarkerGroup> groups;
  for (const MarkerTrack* marker : moving) {
    const auto home = std::ranges::find_if(groups, [&](const MarkerGroup& group) {
      return std::ranges::all_of(
          group, [&](const MarkerTrack* other) { return areOnOneBody(*marker, *other); });
    });
    (home == groups.end() ? groups.emplace_back() : *home).push_back(marker);
  }
  return groups;
}

std::vector<MarkerGroup> collidingGroups(std::vector<MarkerGroup> groups) {
  const auto isLone = [](const MarkerGroup& group) { return group.size() == 1; };
  if (std::ssize(groups) - std::ranges::count_if(groups, isLone) == 2)
    std::erase_if(groups, isLone);
  double closest = infinity;
  double next = infinity;
  std::vector<MarkerGroup> pair;
  for (std::size_t a = 0; a < groups.size(); ++a) {
    for (std::size_t b = a + 1; b < groups.size(); ++b) {
      const std::vector<double> distances = distancesBetween(*groups[a][0], *groups[b][0]);
      if (distances.empty()) continue;
      const double distance = quantileOf(distances, 0);
      next = std::min(next, std::max(closest, distance));
      if (distance < closest) pair = {groups[a], groups[b]};
      closest = std::min(closest, distance);
    }
  }
  return closest < clearlyCloser * next ? pair : groups;
}

}  // namespace locus
