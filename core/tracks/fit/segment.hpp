#pragma once

#include <span>
#include <vector>

#include "core/physics/motion.hpp"
#include "core/tracks/read/track.hpp"

namespace locus {

/// The scatter of one coordinate, from the median third difference, which ignores steady
/// acceleration and a few kinks. 0 for fewer than four marks.
double noiseOf(std::span<const TrackPoint> marks);

/// One puck's flight on one side of a hit, fitted as far from the hit as it stays smooth.
struct FittedSegment {
  double anchor = 0;  ///< The time of the mark nearest the hit.
  Motion motion;      ///< At `anchor`.
  Vec2 acceleration;  ///< Zero in any direction where the marks do not clearly show one.
  double farEnd = 0;  ///< The time of the last mark used.
  std::size_t count = 0;
  std::optional<double> stray;  ///< The time of one misplaced mark that was left out.

  double squaredResiduals = 0;
  double freedom = 0;  ///< Degrees of it, in the residuals.
  /// The variance of the velocity along and across the path, for a noise of 1.
  Vec2 spread;
  double placeSpread = 0;  ///< The same for the position.

  [[nodiscard]] Motion at(double time) const { return motion.after(time - anchor, acceleration); }
};

/// `marks` run away from the hit, and a single one is taken to rest. `noise` sets what counts as
/// smooth.
FittedSegment fitSegment(std::span<const TrackPoint> marks, double noise);

}  // namespace locus
