#pragma once

#include <vector>

#include "core/tracks/read/track.hpp"

namespace locus::fit {

/// A time that may contain a hit. Marks strictly inside it are not fitted.
struct Interval {
  double start = 0;  ///< The time of the last frame that is taken to be before the hit.
  double end = 0;    ///< The time of the first frame that is taken to be after the hit.
};

/// A local minimum of the distance between two pucks.
struct Approach {
  std::vector<Interval> intervals;  ///< The candidates for when the hit happened.
  double noise = 0;     ///< The standard deviation of one coordinate of one puck near the minimum.
  double window = 0;    ///< The time on each side of the hit that is worth fitting.
  double closest = 0;   ///< The time of the minimum.
  double distance = 0;  ///< Between the centres then.
  double frame = 0;     ///< The time between two frames there.
};

/// The second puck's position relative to the first, in each frame where both were marked.
std::vector<TrackPoint> relativeMarks(const Track& first, const Track& second);

/// Returns the close approaches of two pucks in order of time.
std::vector<Approach> closeApproaches(const Track& first, const Track& second);

}  // namespace locus::fit
