#pragma once

#include <vector>

#include "core/tracks/read/track.hpp"

namespace locus {

/// Moves marks in space, whose z are in `heights`, to the plane that they move in. It is seen from
/// the positive side of the axis that is nearest to its normal. A level table keeps its x and y.
void flatten(std::vector<Track>& tracks, const std::vector<std::vector<double>>& heights);

}  // namespace locus
