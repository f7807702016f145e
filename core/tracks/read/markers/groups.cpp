#include "core/tracks/read/markers/groups.hpp"

#include <algorithm>

#include "core/base/language.hpp"
#include "core/base/limits.hpp"
#include "core/base/ranges.hpp"
#include "core/base/text.hpp"
#include "core/tracks/read/range.hpp"

namespace locus {
namespace {

constexpr std::size_t fewestSightings = 5;
/// A marker seen in under this share of the frames of the best one is a passing reflection.
constexpr double leastSeenShare = 0.2;
/// A marker that travels under this share of the furthest way rests.
constexpr double leastTravelShare = 0.02;
/// The distance between markers on one body varies by less than these shares of that distance, and
/// of the way that they travel. Both leave room for marks made by hand.
constexpr double slackOfDistance = 0.35;
constexpr double slackOfTravel = 0.1;
/// Noise bends a path in each frame by half of its whole range, and a ball's motion by far less.
constexpr double jitteryBend = 0.25;
/// A resting ball jitters too, but over less than this share of the furthest way.
constexpr double widestJitter = 0.1;
/// One track is compared with another in this many frames. Fewer can agree by chance.
constexpr std::size_t fewestCompared = 10;
constexpr std::size_t mostCompared = 300;
/// The share of its variance that rounding leaves unexplained in a track computed from others.
constexpr double roundingMisfit = 1e-3;
/// The same for a velocity, since programs differ in how they take differences.
constexpr double differenceMisfit = 0.1;
/// Two units of length differ by more than this factor.
constexpr double leastUnitRatio = 3;
/// No straight path of this many radii keeps its distance from a point to within this share.
constexpr double radiiCircled = 1.5;
constexpr double slackOfRadius = 0.2;

double travelOf(const Track& marker) {
  std::vector<double> xs;
  std::vector<double> ys;
  for (const TrackPoint& mark : marker.marks) {
    xs.push_back(mark.position.x);
    ys.push_back(mark.position.y);
  }
  return length(Vec2{rangeOf(xs), rangeOf(ys)});
}

std::vector<double> distancesBetween(const Track& a, const Track& b) {
  std::vector<double> distances;
  for (const auto& [time, position] : a.marks) {
    if (const auto other = positionAt(b, time)) distances.push_back(length(*other - position));
  }
  return distances;
}

bool jitters(const Track& marker) {
  const std::vector<TrackPoint>& marks = marker.marks;
  std::vector<double> bends;
  for (std::size_t i = 2; i < marks.size(); ++i)
    bends.push_back(length(marks[i].position + marks[i - 2].position - marks[i - 1].position * 2));
  return marks.size() >= fewestSightings && quantileOf(bends, 0.5) > jitteryBend * travelOf(marker);
}

/// The k of v = k u, if that explains all but `misfit` of the variance of v; otherwise 0. `pairOf`
/// gives u and v from the number of one of the marks of `a`, and the position of `b` at its time.
template <class PairOf>
double factorBetween(const Track& a, const Track& b, double misfit, const PairOf& pairOf) {
  std::vector<std::pair<Vec2, Vec2>> pairs;
  for (std::size_t i = 1; i + 1 < a.marks.size(); i += 1 + a.marks.size() / mostCompared) {
    if (const auto other = positionAt(b, a.marks[i].time)) pairs.push_back(pairOf(i, *other));
  }
  double uu = 0;
  double uv = 0;
  Vec2 mean;
  for (const auto& [u, v] : pairs) {
    uu += dot(u, u);
    uv += dot(u, v);
    mean += v / static_cast<double>(pairs.size());
  }
  if (pairs.size() < fewestCompared || !(uu > 0)) return 0;
  double excess = 0;
  for (const auto& [u, v] : pairs)
    excess += std::pow(length(v - u * (uv / uu)), 2) - misfit * dot(v - mean, v - mean);
  return excess < 0 ? uv / uu : 0;
}

bool isRateOf(const Track& rate, const Track& ball) {
  return 0 < factorBetween(ball, rate, differenceMisfit, [&](std::size_t i, Vec2 value) {
           const TrackPoint& from = ball.marks[i - 1];
           const TrackPoint& to = ball.marks[i + 1];
           return std::pair((to.position - from.position) / (to.time - from.time), value);
         });
}

/// A copy is the ball in a smaller unit, perhaps with y downwards, or a later track just like it.
bool isCopyOf(const Track& copy, const Track& ball) {
  const TrackPoint& middle = ball.marks[ball.marks.size() / 2];
  const Vec2 origin = positionAt(copy, middle.time).value_or(Vec2{});
  const auto factor = [&](double up, Vec2 ballOrigin, Vec2 copyOrigin) {
    return factorBetween(ball, copy, roundingMisfit, [&](std::size_t i, Vec2 position) {
      const Vec2 moved = ball.marks[i].position - ballOrigin;
      return std::pair(Vec2{moved.x, up * moved.y}, position - copyOrigin);
    });
  };
  return factor(1, middle.position, origin) > leastUnitRatio ||
         factor(-1, middle.position, origin) > leastUnitRatio ||
         (&ball < &copy && std::abs(factor(1, {}, {}) - 1) < roundingMisfit);
}

bool isCentreOfMass(const Track& centre, const Track& a, const Track& b) {
  const double share = factorBetween(a, b, roundingMisfit, [&](std::size_t i, Vec2 other) {
    const auto& [time, position] = a.marks[i];
    const std::optional<Vec2> between = positionAt(centre, time);
    return between ? std::pair(other - position, *between - position) : std::pair(Vec2{}, Vec2{});
  });
  return share > leastTravelShare && share < 1 - leastTravelShare && !areOnOneBody(a, b);
}

/// A mark on a rim does this when it is measured from its own ball's centre.
bool circlesTheOrigin(const Track& marker) {
  std::vector<double> radii =
      transformed(marker.marks, [](auto mark) { return length(mark.position); });
  const double radius = quantileOf(radii, 0.5);
  return travelOf(marker) > radiiCircled * radius && rangeOf(radii) < slackOfRadius * radius;
}

/// Why a marker is no ball, or nothing if it may be one.
std::string faultOf(const Track& marker, const MarkerGroup& all, double furthest) {
  const std::string name = inQuotes(marker.name);
  const bool isSpare = all.size() > 2;
  if (isSpare && furthest > 0 && jitters(marker) && travelOf(marker) > widestJitter * furthest)
    return tr("{marker} flits about, and was left out", name);
  for (const Track* other : all) {
    if (other == &marker) continue;
    // A ball that rests may be marked only at the start and at the end.
    const bool isThroughout = marker.marks.front().time <= other->marks.front().time &&
                              marker.marks.back().time >= other->marks.back().time;
    if (isSpare && !isThroughout &&
        static_cast<double>(marker.marks.size()) <
            leastSeenShare * static_cast<double>(other->marks.size())) {
      return tr("{marker} is seldom seen, and was left out", name);
    }
    if (all.size() > limits::movingMarkers) continue;
    if (isRateOf(marker, *other))
      return tr("{marker} is the rate of change of {other}, and was left out", name,
                inQuotes(other->name));
    if (isCopyOf(marker, *other))
      return tr("{marker} is a copy of {other}, and was left out", name, inQuotes(other->name));
    if (std::ranges::any_of(all, [&](const Track* third) {
          return other < third && third != &marker && isCentreOfMass(marker, *other, *third);
        })) {
      return tr("{marker} is a centre of mass, and was left out", name);
    }
  }
  return isSpare && circlesTheOrigin(marker)
             ? tr("{marker} only circles the origin, and was left out", name)
             : "";
}

double furthestTravel(const MarkerGroup& markers) {
  double furthest = 0;
  for (const Track* marker : markers) {
    if (markers.size() > 2 && !jitters(*marker)) furthest = std::max(furthest, travelOf(*marker));
  }
  return furthest;
}

}  // namespace

bool areOnOneBody(const Track& a, const Track& b) {
  const std::vector<double> distances = distancesBetween(a, b);
  // Markers on one body are seen together. In a few frames, two balls can keep their distance too.
  const auto frames = static_cast<double>(std::max(a.marks.size(), b.marks.size()));
  if (distances.size() < fewestSightings ||
      static_cast<double>(distances.size()) < leastSeenShare * frames)
    return false;
  const double slack = rangeOf(distances);
  return slack < slackOfDistance * quantileOf(distances, 0.5) &&
         slack < slackOfTravel * std::max(travelOf(a), travelOf(b));
}

MarkerGroup movingAmong(MarkerGroup markers) {
  const double least = leastTravelShare * furthestTravel(markers);
  std::erase_if(markers, [&](const Track* marker) { return travelOf(*marker) <= least; });
  return markers;
}

std::vector<MarkerGroup> bodiesAmong(const MarkerGroup& markers, Warnings& warnings) {
  const double furthest = furthestTravel(markers);
  MarkerGroup kept;
  Warnings notes;
  for (const Track* marker : markers) {
    const std::string fault = faultOf(*marker, markers, furthest);
    if (fault.empty())
      kept.push_back(marker);
    else
      notes.push_back(fault);
  }
  if (!kept.empty() && !notes.empty()) {
    append(warnings, notes);
    return bodiesAmong(kept, warnings);  // What was left out may have set the scale.
  }
  // Two markers by themselves are two balls, even if they are stuck together for most of the time.
  MarkerGroup moving = movingAmong(markers);
  if (markers.size() <= 2 || moving.size() > limits::movingMarkers) moving.clear();
  const auto moves = [&](const Track* marker) { return contains(moving, marker); };
  std::vector<MarkerGroup> bodies;
  for (const Track* marker : markers) {
    const auto home = std::ranges::find_if(bodies, [&](const MarkerGroup& body) {
      return std::ranges::all_of(body, [&](const Track* other) {
        return moves(marker) && moves(other) && areOnOneBody(*marker, *other);
      });
    });
    (home == bodies.end() ? bodies.emplace_back() : *home).push_back(marker);
  }
  return bodies;
}

const Track* nearestTo(const MarkerGroup& body, const std::vector<MarkerGroup>& bodies) {
  const Track* nearest = nullptr;
  double least = infinity;
  for (const MarkerGroup& other : bodies) {
    const std::vector<double> distances = distancesBetween(*body[0], *other[0]);
    if (other == body || distances.empty() || quantileOf(distances, 0) >= least) continue;
    least = quantileOf(distances, 0);
    nearest = other[0];
  }
  return nearest;
}

}  // namespace locus
