#pragma once

#include <span>

#include "core/tracks/recording.hpp"

namespace locus {

/// How far each mark lies from a parabola through three others, `lag` frames apart, scaled to the
/// noise of one coordinate. Marks that were merely copied are left out.
std::vector<double> roughnessOf(std::span<const TrackPoint> marks, std::size_t lag = 1);

/// The standard error of the marks' times, which shows as roughness along the paths and not across
/// them. A video that was brought to another frame rate has much of it.
double jitterOf(std::span<const std::span<const TrackPoint>> paths, double noise);

}  // namespace locus
