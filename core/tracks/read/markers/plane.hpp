#pragma once

#include <array>
#include <vector>

#include "core/tracks/read/track.hpp"

namespace locus {

/// Where motion capture saw a marker in one frame.
struct SpacePoint {
  double time = 0;
  std::array<double, 3> position{};
};
using SpacePath = std::vector<SpacePoint>;

/// The paths in the plane that they move in, seen from the positive side of the axis that is
/// nearest to its normal. A level table keeps its x and y.
std::vector<std::vector<TrackPoint>> inTheirPlane(const std::vector<SpacePath>& paths);

}  // namespace locus
