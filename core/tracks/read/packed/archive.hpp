#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/error.hpp"
#include "core/base/limits.hpp"

namespace locus {

/// The XML entries of a zip file (.xml, .rels and .trk), by their names.
using Archive = std::map<std::string, std::string>;

/// The program unpacks with libzip, and the page with fflate. Messages start with `name`.
Archive unzip(std::string_view bytes, const std::string& name);

[[noreturn]] inline void refuseDamagedArchive(const std::string& name) {
  failAt(name,
         "this archive is damaged, cut short or encrypted; save it again with no password, or "
         "export the table as CSV");
}

[[noreturn]] inline void refuseLargeArchive(const std::string& name) {
  failAt(name, "it unpacks to more than the limit of {} MiB or {} entries; export the table as CSV",
         limits::unpackedBytes >> 20U, limits::archiveEntries);
}

/// A zip file of these names and bytes.
std::string zipped(const std::vector<std::pair<std::string, std::string>>& files);

}  // namespace locus
