#pragma once

#include "core/tracks/measure/collision.hpp"

namespace locus::fit {

/// The slope of a puck's angle over the time of a segment.
std::optional<Estimate> spinDuring(const Track& track, const FittedSegment& segment);

/// Whether the distance between the pucks stays that of the hit. `window` is the time in which they
/// closed two such distances.
bool stayTogether(const Track& first, const Track& second, const Collision& hit, double window);

}  // namespace locus::fit
