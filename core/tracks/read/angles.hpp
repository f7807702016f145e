#pragma once

#include <vector>

#include "core/tracks/recording.hpp"

namespace locus {

/// Removes the jumps of a whole turn. Over a gap, the puck is taken to keep its rate of turning.
void unwrap(std::vector<AnglePoint>& angles);

/// Drops each angle that is only the direction of the position or of the velocity, as it says
/// nothing of spin.
void dropDirections(Recording& recording);

/// Turns a table's angles into unwrapped radians. Unless they `areRadians`, they show their unit.
void settleAngles(Recording& recording, bool areRadians);

}  // namespace locus
