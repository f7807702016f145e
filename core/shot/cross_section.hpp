// The differential cross-section of a sweep, in three dimensions.

#pragma once

#include <functional>
#include <vector>

#include "core/shot/sweep.hpp"

namespace locus {

/// (b / sin x) |db / dx| against the deflection x in degrees, for offsets b up to the sweep's
/// largest. `parting` gives the relative velocity after a shot.
std::vector<Vec2> crossSections(const Sweep& sweep, std::size_t count,
                                const std::function<Vec2(double)>& parting);

/// The same from simulated shots. Empty if they stick, or are relativistic.
std::vector<Vec2> simulatedCrossSections(const Sweep& sweep);

}  // namespace locus
