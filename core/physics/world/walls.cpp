#include "core/physics/world/walls.hpp"

#include <fmt/format.h>

namespace locus {

WallGeometry Walls::segmentGeometry(PartnerId id, Vec2 point) const {
  const Segment& wall = segment(id);
  if (const double part = wall.along(point); part <= 0 || part >= 1) {
    const Vec2 away = point - wall.nearestTo(point);
    return {unit(away), length(away), true};
  }
  const Vec2 normal = perpendicular(unit(wall.to - wall.from));
  const double height = dot(point - wall.from, normal);
  return {height < 0 ? -normal : normal, abs(height)};
}

bool Walls::isHiddenEnd(PartnerId id, Vec2 centre, double radius) const {
  constexpr double joined =
      1e-6;  // Of the radius, which allows for ends that are typed as decimals.
  const Vec2 end = segment(id).nearestTo(centre);
  bool hidden = false;
  forEachWithin(end, joined * radius, [&](PartnerId other, const WallGeometry&) {
    const bool sameEnd = isSegment(other) && geometry(other, centre).atEnd &&
                         length(segment(other).nearestTo(centre) - end) < joined * radius;
    hidden |= !sameEnd || other < id;
  });
  return hidden;
}

std::string wallName(PartnerId id) {
  constexpr std::array sides{"left", "right", "bottom", "top"};
  return isSegment(id) ? fmt::format("wall-{}", id - firstSegment) : sides.at(id - firstWall);
}

std::string wallInWords(PartnerId id) {
  return isSegment(id) ? fmt::format("wall {}", id - firstSegment)
                       : "the " + wallName(id) + " wall";
}

}  // namespace locus
