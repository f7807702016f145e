#pragma once

#include "core/tracks/read/track.hpp"

namespace locus {

/// Turns a recording of markers into one of balls, each with a name of its own. If `areBalls`, each
/// marker is known to be a ball's centre. Messages start with `name`.
Recording ballsIn(Recording markers, bool areBalls, const std::string& name,
                  const ReadingHints& hints);

}  // namespace locus
