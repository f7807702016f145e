#pragma once

#include <span>

#include "core/tracks/recording.hpp"

namespace locus {

/// How far each mark lies from a parabola through three others, `lag` frames apart, scaled to the
/// noise of one coordinate. Marks that were merely copied are left out.
std::vector<double> roughnessOf(std::span<const TrackPoint> marks, std::size_t lag = 1);

}  // namespace locus
