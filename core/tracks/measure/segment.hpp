#pragma once

#include <optional>
#include <span>

#include "core/physics/motion.hpp"
#include "core/tracks/read/track.hpp"

namespace locus {

/// One puck's path on one side of a hit, fitted with a constant acceleration.
///
/// A variance factor is the variance of an estimate divided by the variance of one mark.
struct FittedSegment {
  double nearTime = 0;  ///< The time of the fitted mark that is nearest the hit.
  Motion motion;        ///< The position and velocity at `nearTime`.
  Vec2 acceleration;    ///< It is zero in any direction where it is not significant.
  double farTime = 0;   ///< The time of the fitted mark that is farthest from the hit.
  std::size_t markCount = 0;
  std::optional<double> outlierTime;  ///< The time of one misplaced mark that was left out.

  double residualSumOfSquares = 0;
  double degreesOfFreedom = 0;  ///< The number of coordinates less the number of parameters.
  Vec2 velocityVarianceFactor;  ///< Its x is along the path, and its y is across the path.
  double positionVarianceFactor = 0;

  [[nodiscard]] Motion at(double time) const { return motion.after(time - nearTime, acceleration); }
};

namespace fit {

/// Fits as many of `marks` as a constant acceleration explains, given that each coordinate has the
/// standard deviation `noise`. The marks are ordered away from the hit, and there is at least one.
/// A puck with a single mark is taken to be at rest.
FittedSegment fitSegment(std::span<const TrackPoint> marks, double noise);

}  // namespace fit
}  // namespace locus
