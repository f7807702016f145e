#pragma once

#include "core/tracks/read/marker_set.hpp"

namespace locus {

/// The tracks of the pucks' centres, from however many markers a recording has.
Recording pucksIn(MarkerSet recording, const ReadingHints& hints);

}  // namespace locus
