#pragma once

#include <optional>
#include <vector>

#include "core/tracks/recording.hpp"

namespace locus {

/// Markers that keep their distances from each other, in the file's order.
using MarkerGroup = std::vector<const Track*>;

/// Where a track was at exactly this time, if it was seen then.
std::optional<Vec2> positionAt(const Track& track, double time);

Vec2 turnedBy(Vec2 vector, double angle);

/// Where a body's origin is in one frame, and how far the body has turned.
struct Pose {
  double time = 0;
  Vec2 origin;
  double angle = 0;  ///< Unwrapped radians.
};

struct RigidBody {
  std::vector<Vec2> shape;  ///< Each marker's place on the body. Their mean is its origin.
  double size = 0;          ///< The greatest distance between two markers.
  std::vector<Pose> poses;  ///< For the frames in which two or more markers fit the shape.
};

/// Fits one shape to a group of two or more markers, frame by frame.
RigidBody fitRigidBody(const MarkerGroup& group);

}  // namespace locus
