#pragma once

#include "core/tracks/read/recording.hpp"

namespace locus {

/// The tracks of the pucks' centres, from however many markers a recording has.
TrackFile pucksIn(MarkerSet recording, const ReadingHints& hints);

}  // namespace locus
