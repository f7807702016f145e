#include "core/picture/draw/paths.hpp"

#include <optional>
#include <utility>

namespace locus {
namespace {

/// The Liang-Barsky test.
std::optional<std::pair<Vec2, Vec2>> clippedSegment(Vec2 from, Vec2 to, const Rect& area) {
  const Vec2 run = to - from;
  if (!isFinite(run)) return std::nullopt;
  double enter = 0;
  double leave = 1;
  for (const auto axis : {&Vec2::x, &Vec2::y}) {
    if (run.*axis == 0) {
      if (from.*axis < area.min.*axis || from.*axis > area.max.*axis) return std::nullopt;
      continue;
    }
    const double low = (area.min.*axis - from.*axis) / run.*axis;
    const double high = (area.max.*axis - from.*axis) / run.*axis;
    enter = greater(enter, lesser(low, high));
    leave = lesser(leave, greater(low, high));
  }
  if (enter > leave) return std::nullopt;
  // Clamping absorbs the rounding of a very long segment.
  return std::pair{area.clamp(from + run * enter),
                   area.clamp(leave == 1 ? to : from + run * leave)};
}

}  // namespace

std::vector<Path> clipped(const Path& path, const Rect& area) {
  std::vector<Path> parts;
  for (std::size_t i = 1; i < path.size(); ++i) {
    const auto segment = clippedSegment(path[i - 1], path[i], area);
    if (!segment) continue;
    if (parts.empty() || parts.back().back() != segment->first) parts.push_back({segment->first});
    parts.back().push_back(segment->second);
  }
  return parts;
}

std::vector<Path> dashed(const Path& path, double dash) {
  std::vector<Path> dashes{{path.front()}};
  bool inked = true;
  double left = dash;
  for (std::size_t i = 1; i < path.size(); ++i) {
    Vec2 at = path[i - 1];
    while (length(path[i] - at) > left) {
      at += unit(path[i] - at) * left;
      if (!inked) dashes.emplace_back();
      dashes.back().push_back(at);
      inked = !inked;
      left = dash;
    }
    left -= length(path[i] - at);
    if (inked) dashes.back().push_back(path[i]);
  }
  return dashes;
}

Path arc(Vec2 centre, double radius, Angle from, Angle to) {
  const int pieces = 1 + static_cast<int>(abs((to - from).degrees()) / 3);
  Path path;
  for (int i = 0; i <= pieces; ++i) {
    const Angle direction = from + (to - from) * (static_cast<double>(i) / pieces);
    path.push_back(centre + Viewport::flip(direction.direction()) * radius);
  }
  return path;
}

Path outline(const Rect& rect) {
  return {rect.min, {rect.max.x, rect.min.y}, rect.max, {rect.min.x, rect.max.y}, rect.min};
}

Path rightAngleMark(Vec2 vertex, Vec2 first, Vec2 second, double side) {
  return {vertex + first * side, vertex + (first + second) * side, vertex + second * side};
}

}  // namespace locus
