#pragma once

#include <array>
#include <vector>

#include "core/tracks/measure/path_model.hpp"

namespace locus {

/// One ball's marks on one side of a hit, the nearest first.
struct Side {
  std::vector<TrackPoint> marks;
  double noise = 0;
  /// For each mark, how far the error in its time may shift it along the path.
  std::vector<Vec2> timingShifts;
};

/// The striker's marks before and after, and then the target's.
using Sides = std::array<Side, 4>;

/// The marks of two tracks on each side of the meeting, with their noise.
Sides sidesOf(const Track& striker, const Track& target, const Meeting& meeting);

}  // namespace locus
