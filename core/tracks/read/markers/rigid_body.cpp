#include "core/tracks/read/markers/rigid_body.hpp"

#include <algorithm>
#include <cmath>

#include "core/math/quantile.hpp"
#include "core/tracks/read/angles.hpp"

namespace locus {
namespace {

/// A marker further than this share of the body's size from its place was mistaken for another.
constexpr double worstFit = 0.15;

/// The median place of each marker, in axes that run from the marker seen most often to the next.
std::vector<Vec2> shapeOf(const MarkerGroup& group) {
  MarkerGroup bySightings = group;
  std::sort(bySightings.begin(), bySightings.end(), [](const Track* a, const Track* b) {
    // The markers lie in one array, so their addresses break a tie in the order of the file.
    return std::pair(b->marks.size(), a) < std::pair(a->marks.size(), b);
  });
  std::vector<Vec2> shape;
  Vec2 mean;
  for (const Track* marker : group) {
    std::vector<double> along;
    std::vector<double> across;
    for (const auto& [time, origin] : bySightings[0]->marks) {
      const std::optional<Vec2> ahead = positionAt(*bySightings[1], time);
      const std::optional<Vec2> seen = positionAt(*marker, time);
      if (!ahead || !seen) continue;
      along.push_back(dot(unit(*ahead - origin), *seen - origin));
      across.push_back(cross(unit(*ahead - origin), *seen - origin));
    }
    shape.push_back({quantileOf(along, 0.5), quantileOf(across, 0.5)});
    mean += shape.back() / static_cast<double>(group.size());
  }
  for (Vec2& place : shape) place -= mean;
  return shape;
}

struct Sighting {
  Vec2 onBody;
  Vec2 onTable;
};

/// The least-squares pose. Markers that do not fit are left out, the worst first.
std::optional<Pose> poseFrom(std::vector<Sighting> seen, double time, double size) {
  while (seen.size() >= 2) {
    Sighting mean;
    for (const Sighting& one : seen) {
      mean.onBody += one.onBody / static_cast<double>(seen.size());
      mean.onTable += one.onTable / static_cast<double>(seen.size());
    }
    Vec2 turn;
    for (const Sighting& one : seen) {
      const Vec2 from = one.onBody - mean.onBody;
      const Vec2 to = one.onTable - mean.onTable;
      turn += Vec2{dot(from, to), cross(from, to)};
    }
    const double angle = std::atan2(turn.y, turn.x);
    const Vec2 origin = mean.onTable - turnedBy(mean.onBody, angle);
    const auto miss = [&](const Sighting& one) {
      return length(origin + turnedBy(one.onBody, angle) - one.onTable);
    };
    const auto worst = std::max_element(
        seen.begin(), seen.end(), [&](const auto& a, const auto& b) { return miss(a) < miss(b); });
    if (miss(*worst) <= worstFit * size) return Pose{time, origin, angle};
    seen.erase(worst);
  }
  return std::nullopt;
}

}  // namespace

std::optional<Vec2> positionAt(const Track& track, double time) {
  const auto mark = std::ranges::lower_bound(track.marks, time, {}, &TrackPoint::time);
  if (mark == track.marks.end() || mark->time != time) return std::nullopt;
  return mark->position;
}

Vec2 turnedBy(Vec2 vector, double angle) {
  return vector * std::cos(angle) + perpendicular(vector) * std::sin(angle);
}

RigidBody fitRigidBody(const MarkerGroup& group) {
  RigidBody body;
  body.shape = shapeOf(group);
  for (const Vec2 a : body.shape) {
    for (const Vec2 b : body.shape) body.size = std::max(body.size, length(a - b));
  }
  if (body.size == 0) return body;
  std::vector<double> times;
  for (const Track* marker : group) {
    for (const TrackPoint& mark : marker->marks) times.push_back(mark.time);
  }
  std::ranges::sort(times);
  times.erase(std::unique(times.begin(), times.end()), times.end());
  std::vector<AnglePoint> angles;
  for (const double time : times) {
    std::vector<Sighting> seen;
    for (std::size_t i = 0; i < group.size(); ++i) {
      if (const auto at = positionAt(*group[i], time)) seen.push_back({body.shape[i], *at});
    }
    if (const std::optional<Pose> pose = poseFrom(std::move(seen), time, body.size)) {
      body.poses.push_back(*pose);
      angles.push_back({time, pose->angle});
    }
  }
  unwrap(angles);
  for (std::size_t i = 0; i < angles.size(); ++i) body.poses[i].angle = angles[i].angle;
  return body;
}

}  // namespace locus
