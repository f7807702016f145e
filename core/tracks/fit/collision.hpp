#pragma once

#include <optional>

#include "core/math/angle.hpp"
#include "core/tracks/fit/segment.hpp"

namespace locus {

/// A puck through a hit. Velocities are at the moment of contact.
struct Puck {
  std::size_t track = 0;
  FittedSegment before;
  FittedSegment after;
  Vec2 position;
  Vec2 incoming;
  Vec2 outgoing;
  /// Standard errors of each velocity: x along its path, y across it.
  Vec2 incomingError;
  Vec2 outgoingError;
};

struct Collision {
  double time = 0;  ///< Where the paths before and after meet, between frames.
  Puck striker;     ///< The faster one before.
  Puck target;
  Angle normalError;  ///< The standard error in the direction of the line of centres.

  /// Unit, from the striker to the target.
  [[nodiscard]] Vec2 normal() const { return unit(target.position - striker.position); }
  [[nodiscard]] double distance() const { return length(target.position - striker.position); }
};

/// The first time that two tracks come closest and both change course, in opposite ways. A launch
/// or a wall changes only one.
std::optional<Collision> findCollision(const Track& first, const Track& second);

}  // namespace locus
