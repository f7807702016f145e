#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/math/rect.hpp"

namespace locus {

/// A ball's index, or a wall: the four sides of the box from `firstWall` on, and then the segments.
using PartnerId = std::uint32_t;
inline constexpr PartnerId firstWall = 0x8000'0000;
inline constexpr PartnerId firstSegment = firstWall + 4;
/// A pocket is a partner only in the list of hits.
inline constexpr PartnerId firstPocket = 0xC000'0000;

constexpr bool isWall(PartnerId id) {
  return id >= firstWall;
}
constexpr bool isSegment(PartnerId id) {
  return id >= firstSegment;
}

/// A straight wall with no thickness. Both of its sides and both of its ends are solid.
struct Segment {
  Vec2 from;
  Vec2 to;
  // In place of the values of all walls.
  std::optional<double> restitution = {};
  std::optional<double> friction = {};

  bool operator==(const Segment&) const = default;

  /// Where a point lies along it: 0 level with `from`, and 1 level with `to`.
  [[nodiscard]] double along(Vec2 point) const {
    return dot(point - from, to - from) / squaredLength(to - from);
  }

  [[nodiscard]] Vec2 nearestTo(Vec2 point) const {
    const double part = along(point);
    return part <= 0 ? from : part >= 1 ? to : from + (to - from) * part;
  }
};

/// Where a point is, seen from the nearest point of a wall.
struct WallGeometry {
  Vec2 normal;
  double distance = 0;  ///< Negative outside the box.
  bool atEnd = false;   ///< Whether that nearest point is an end of a segment.
};

struct Walls {
  std::optional<Rect> box;
  std::vector<Segment> segments;
  // In place of the values of the ball that hits.
  std::optional<double> restitution = {};
  std::optional<double> friction = {};

  [[nodiscard]] std::optional<double> restitutionOf(PartnerId id) const {
    return isSegment(id) && segment(id).restitution ? segment(id).restitution : restitution;
  }
  [[nodiscard]] std::optional<double> frictionOf(PartnerId id) const {
    return isSegment(id) && segment(id).friction ? segment(id).friction : friction;
  }
  /// Whether `holds(id)` for any wall.
  [[nodiscard]] bool any(const auto& holds) const {
    for (PartnerId id = box ? firstWall : firstSegment; id < firstSegment + segments.size(); ++id) {
      if (holds(id)) return true;
    }
    return false;
  }

  [[nodiscard]] const Segment& segment(PartnerId id) const { return segments[id - firstSegment]; }

  [[nodiscard]] WallGeometry geometry(PartnerId id, Vec2 point) const {
    if (isSegment(id)) return segmentGeometry(id, point);
    constexpr std::array<Vec2, 4> inward{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};
    const Vec2 normal = inward[id - firstWall];
    return {normal, dot(point - (normal.x + normal.y > 0 ? box->min : box->max), normal)};
  }

  /// Calls `visit(id, geometry)` for each wall that is nearer than `reach` to a point.
  template <class Visit>
  void forEachWithin(Vec2 point, double reach, const Visit& visit) const {
    for (PartnerId id = box ? firstWall : firstSegment; id < firstSegment + segments.size(); ++id) {
      if (const WallGeometry at = geometry(id, point); at.distance < reach) visit(id, at);
    }
  }

  /// The same for a soft ball, which must feel one spring where walls are joined or overlap, and
  /// not two.
  template <class Visit>
  void forEachTouching(Vec2 centre, double radius, const Visit& visit) const {
    forEachWithin(centre, radius, [&](PartnerId id, const WallGeometry& at) {
      const bool hidden = at.atEnd
                              ? isHiddenEnd(id, centre, radius)
                              : !segments.empty() && sideFacing(at.normal, centre, radius) != id;
      if (!hidden) visit(id, at);
    });
  }

  [[nodiscard]] bool anyWithin(Vec2 point, double reach) const {
    return (box && !box->grown(-reach).contains(point)) ||
           std::ranges::any_of(segments, [&](const Segment& one) {
             return squaredLength(one.nearestTo(point) - point) < square(reach);
           });
  }

private:
  [[nodiscard]] WallGeometry segmentGeometry(PartnerId id, Vec2 point) const;
  /// Whether the nearest end of this segment lies on another wall that takes the contact.
  [[nodiscard]] bool isHiddenEnd(PartnerId id, Vec2 centre, double radius) const;
  /// Of the walls whose sides push a ball along `normal`, the one that takes the contact: the
  /// nearest, or of those that coincide the first.
  [[nodiscard]] PartnerId sideFacing(Vec2 normal, Vec2 centre, double radius) const;
};

/// "left", "right", "bottom" or "top", or "wall-0", "pocket-0" and so on.
std::string wallName(PartnerId id);

/// "the left wall", or "wall 0".
std::string wallInWords(PartnerId id);

}  // namespace locus
