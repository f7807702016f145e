#pragma once

#include <string>
#include <string_view>

#include "core/tracks/read/marker_set.hpp"

namespace locus {

/// Reads the markers in a plain table of text, in whatever layout it has.
MarkerSet readTable(std::string_view text, const std::string& name, const ReadingHints& hints);

}  // namespace locus
