#pragma once

#include "core/tracks/recording.hpp"

namespace locus {

/// Gives each mark to the ball whose motion leads to it. A tracker fails most at the hit: labels
/// change places or start anew, two balls merge into one, and a mark jumps away or is written as
/// 0,0. So each track is cut wherever it jumps, and the pieces are joined where their paths meet,
/// with their labels as a hint. A recording with no such fault is left as it is.
void relink(Recording& recording);

}  // namespace locus
