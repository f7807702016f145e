#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/tracks/read/track.hpp"

/// The files that need a zip or an XML library.
namespace locus {

/// The texts in an .xlsx, .ods or .trz file, in order. There is at least one.
std::vector<TableText> unpack(std::string_view bytes, const std::string& name);

/// The point masses of a Tracker project, in its calibrated axes and times, with their masses.
Recording readTrackerProject(std::string_view xml, const std::string& name,
                             const ReadingHints& hints);

}  // namespace locus
