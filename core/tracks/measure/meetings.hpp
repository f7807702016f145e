#pragma once

#include "core/tracks/measure/collision.hpp"

namespace locus {

/// A close approach at which both balls seem to change course, with a rough state to start a fit
/// from.
struct Meeting {
  std::array<std::size_t, 2> tracks{};  ///< The striker's and the target's.
  HitState state;
  double frame = 0;         ///< The time between frames there.
  double closest = 0;       ///< The least distance in any frame.
  bool staysClose = false;  ///< Whether the balls hardly part afterwards.
  double approach = 0;      ///< How long the balls took to close from tuning::approachDistance.
};

/// The second track as seen from the first, in the frames that show both.
std::vector<TrackPoint> relativeMarks(const Track& first, const Track& second);

/// Those of two tracks, in order of time. A launch or a wall changes only one ball's course, and so
/// is none.
std::vector<Meeting> meetingsOf(const Recording& recording, std::size_t first, std::size_t second);

}  // namespace locus
