#pragma once

#include <vector>

#include "core/math/angle.hpp"
#include "core/picture/picture.hpp"

/// Geometry on paths in pixels.
namespace locus {

/// The parts of `path` inside `area`. Painters misbehave on coordinates far outside the picture.
std::vector<Path> clipped(const Path& path, const Rect& area);

/// `path` cut into dashes and gaps of about `dash` pixels.
std::vector<Path> dashed(const Path& path, double dash);

/// Between two directions of the scene, where anticlockwise is positive.
Path arc(Vec2 centre, double radius, Angle from, Angle to);

Path outline(const Rect& rect);

/// The corner that marks a right angle at `vertex`, between two unit vectors.
Path rightAngleMark(Vec2 vertex, Vec2 first, Vec2 second, double side);

}  // namespace locus
