#pragma once

#include "core/video/footage.hpp"

namespace locus {

/// When each frame was filmed. A video that was brought to another rate repeats frames, and its
/// times are then uneven. `fps` is the rate at which it was filmed, if that is not the rate at
/// which it plays.
std::vector<double> filmingTimes(const Footage& footage, std::span<const Trace* const> balls,
                                 std::optional<double> fps);

}  // namespace locus
