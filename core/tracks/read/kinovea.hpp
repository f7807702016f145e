#pragma once

#include <string>
#include <string_view>

#include "core/tracks/read/marker_set.hpp"

/// Kinovea's text export: one block of rows of time, x and y for each trajectory.
namespace locus {

bool isKinovea(std::string_view text);
MarkerSet readKinovea(std::string_view text, const std::string& name, const ReadingHints& hints);

}  // namespace locus
