#pragma once

#include <algorithm>
#include <span>

#include "core/math/vec2.hpp"

namespace locus {

/// An axis-aligned rectangle, in whatever space its user works in.
struct Rect {
  Vec2 min;
  Vec2 max;

  /// Holds nothing, and grows through `include`.
  static constexpr Rect empty() { return {{infinity, infinity}, {-infinity, -infinity}}; }
  static constexpr Rect around(Vec2 centre, double radius) {
    return Rect{centre, centre}.grown(radius);
  }

  [[nodiscard]] constexpr double width() const { return max.x - min.x; }
  [[nodiscard]] constexpr double height() const { return max.y - min.y; }
  [[nodiscard]] constexpr Vec2 size() const { return max - min; }
  [[nodiscard]] constexpr Vec2 centre() const { return (min + max) * 0.5; }

  [[nodiscard]] constexpr Rect grown(double margin) const {
    return {min - Vec2{margin, margin}, max + Vec2{margin, margin}};
  }
  [[nodiscard]] constexpr bool contains(Vec2 point) const {
    return point.x >= min.x && point.x <= max.x && point.y >= min.y && point.y <= max.y;
  }
  [[nodiscard]] constexpr bool contains(const Rect& other) const {
    return contains(other.min) && contains(other.max);
  }
  [[nodiscard]] constexpr bool overlaps(const Rect& other) const {
    return min.x < other.max.x && other.min.x < max.x && min.y < other.max.y && other.min.y < max.y;
  }
  /// The nearest point inside.
  [[nodiscard]] constexpr Vec2 clamp(Vec2 point) const {
    return {std::max(min.x, std::min(point.x, max.x)), std::max(min.y, std::min(point.y, max.y))};
  }

  constexpr void include(const Rect& other) {
    min = {std::min(min.x, other.min.x), std::min(min.y, other.min.y)};
    max = {std::max(max.x, other.max.x), std::max(max.y, other.max.y)};
  }
  constexpr void include(Vec2 point) { include(Rect{point, point}); }

  constexpr void includeAll(std::span<const Vec2> points) {
    for (const Vec2 point : points) include(point);
  }

  bool operator==(const Rect&) const = default;
};

}  // namespace locus
