#pragma once

#include <string>
#include <vector>

#include "core/base/text_sink.hpp"
#include "core/picture/worksheet/worksheet.hpp"

namespace locus {

/// Each line of the file is a name. If the first is a heading with the word "name", those columns
/// are joined instead.
std::vector<std::string> namesInRoster(std::string_view bytes, const std::string& file);

/// A named sheet for each student. The key is CSV, and holds each one's seed, so that `--seed`
/// gives that sheet's working.
Printout sheetsForClass(const Scene& scene, WorksheetOptions options,
                        const std::vector<std::string>& names, TextSink& key);

}  // namespace locus
