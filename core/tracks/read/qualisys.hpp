#pragma once

#include <string>
#include <string_view>

#include "core/tracks/read/marker_set.hpp"

/// The TSV export of Qualisys Track Manager: a preamble of keys and values, perhaps a row of
/// headings, and then X, Y and Z of each marker in millimetres.
namespace locus {

bool isQualisys(std::string_view text);
MarkerSet readQualisys(std::string_view text, const std::string& name, const ReadingHints& hints);

}  // namespace locus
