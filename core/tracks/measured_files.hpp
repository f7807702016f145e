#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/base/progress.hpp"
#include "core/base/read_file.hpp"
#include "core/tracks/measure/measurement.hpp"

namespace locus {

struct MeasuredFiles {
  std::vector<Measurement> shots;
  std::vector<std::string> errors;  ///< There is one message for each file that gave no shot.
};

/// Measures each file, or each two neighbouring files that hold one puck apiece. A bad file does
/// not stop the others.
MeasuredFiles measureFiles(std::span<const std::string> paths, const ReadingHints& hints,
                           const Pucks& pucks, const Progress& progress,
                           const FileReader& read = readFile);

/// Whether a path's extension is one that tables of tracks have.
bool looksLikeTracks(const std::string& path);

}  // namespace locus
