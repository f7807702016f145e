#pragma once

/// Finds the collision in the tracks of two pucks. A mark is one puck's position in one frame.
///
/// 1. approaches.hpp finds the local minima of the distance between the pucks. For each it
///    estimates the tracking noise (noise.hpp), and lists the intervals that may contain the hit.
/// 2. segment.hpp fits each puck's marks before and after an interval by least squares
///    (polynomial.hpp). It leaves out an outlier, distant marks and insignificant terms.
/// 3. collision.cpp finds the time at which the four segments meet, and the standard errors there.
///    It keeps the best interval of the first approach in which both velocities clearly change.
/// 4. measurement.hpp derives the angles and the restitution. shortfall.hpp then explains the
///    departure from 90 degrees, and warnings.hpp reports doubtful results.
///
/// The thresholds of every stage are in tuning.hpp.
#include <optional>

#include "core/math/angle.hpp"
#include "core/tracks/measure/segment.hpp"

namespace locus {

struct Estimate {
  double value = 0;
  double error = 0;  ///< One standard error.
};

/// One puck's part in a hit. Its position and velocities are those at the moment of contact.
struct Puck {
  std::size_t track = 0;  ///< The index of its track in the file.
  FittedSegment before;
  FittedSegment after;
  Vec2 position;
  Vec2 incoming;
  Vec2 outgoing;
  /// The standard errors of the velocities, with x along the path and y across it.
  Vec2 incomingError;
  Vec2 outgoingError;

  /// In radians a second, anticlockwise. Nothing if the recording does not show the puck's turning.
  std::optional<Estimate> spinBefore = {};
  std::optional<Estimate> spinAfter = {};
};

struct Collision {
  double time = 0;  ///< When the paths before and after meet, usually between two frames.
  Puck striker;     ///< The puck that was faster before the hit.
  Puck target;
  Angle normalError;  ///< The standard error in the direction of the line of centres.
  double duration =
      0;  ///< Between the last mark that was fitted before it and the first one after.
  /// How much the separation changes when the segments are halved, beyond what noise explains.
  Angle sensitivity = {};
  bool stuck = false;         ///< Whether the pucks stay together.
  bool alongOneLine = false;  ///< Whether they move along one line, as gliders do.
  /// In a long contact the line of centres turns, so its mean direction is taken from the impulse.
  std::optional<Vec2> meanNormal = {};

  /// The unit vector along the line of centres, from the striker to the target.
  [[nodiscard]] Vec2 normal() const {
    return meanNormal.value_or(unit(target.position - striker.position));
  }
  [[nodiscard]] double distance() const { return length(target.position - striker.position); }
};

/// Finds the first close approach at which the pucks push each other apart. A launch or a bounce
/// off a wall changes only one puck's velocity, and so is passed over.
std::optional<Collision> findCollision(const Track& first, const Track& second);

}  // namespace locus
