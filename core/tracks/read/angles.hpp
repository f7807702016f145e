#pragma once

#include <optional>
#include <vector>

#include "core/tracks/read/marker_set.hpp"

namespace locus {

/// Removes the jumps of a whole turn. Over a gap, the puck is taken to keep its rate of turning.
void unwrap(std::vector<AnglePoint>& angles);

/// Turns the angles that a table's columns gave into unwrapped radians. Without `radiansPerUnit`,
/// the numbers show the unit. An angle that is only the direction of the position or of the
/// velocity is dropped, as it says nothing of spin.
void settleAngles(MarkerSet& recording, std::optional<double> radiansPerUnit);

}  // namespace locus
