#include "core/physics/world/walls.hpp"

#include <fmt/format.h>

#include "core/base/language.hpp"

namespace locus {
namespace {

/// Walls meet if they are within this fraction of a ball's radius, and are parallel if within this
/// angle in radians. Both allow for ends that are typed as decimals.
constexpr double joinedGap = 1e-6;
constexpr double parallelAngle = 1e-3;

}  // namespace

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
  const Vec2 end = segment(id).nearestTo(centre);
  bool hidden = false;
  forEachWithin(end, joinedGap * radius, [&](PartnerId other, const WallGeometry&) {
    const bool sameEnd = isSegment(other) && geometry(other, centre).atEnd &&
                         length(segment(other).nearestTo(centre) - end) < joinedGap * radius;
    hidden |= !sameEnd || other < id;
  });
  return hidden;
}

PartnerId Walls::sideFacing(Vec2 normal, Vec2 centre, double radius) const {
  PartnerId nearest = 0;
  double distance = infinity;
  forEachWithin(centre, radius, [&](PartnerId id, const WallGeometry& at) {
    if (!at.atEnd && squaredLength(at.normal - normal) < square(parallelAngle) &&
        at.distance < distance - joinedGap * radius) {
      nearest = id;
      distance = at.distance;
    }
  });
  return nearest;
}

std::string wallName(PartnerId id) {
  constexpr std::array sides{"left", "right", "bottom", "top"};
  if (id >= firstPocket) return fmt::format("pocket-{}", id - firstPocket);
  return isSegment(id) ? fmt::format("wall-{}", id - firstSegment) : sides.at(id - firstWall);
}

std::string wallInWords(PartnerId id) {
  constexpr std::array sides{translatable("the left wall"), translatable("the right wall"),
                             translatable("the bottom wall"), translatable("the top wall")};
  return isSegment(id) ? tr("wall {number}", id - firstSegment) : tr(sides.at(id - firstWall));
}

}  // namespace locus
