#pragma once

#include <map>
#include <string>
#include <string_view>

#include "core/base/error.hpp"
#include "core/base/limits.hpp"

namespace locus {

/// The XML entries of a zip file (.xml, .rels and .trk), by their names.
using Archive = std::map<std::string, std::string>;

/// The program unpacks with libzip, and the page with fflate. Messages start with `name`.
Archive unzip(std::string_view bytes, const std::string& name);

[[noreturn]] inline void refuseDamagedArchive(const std::string& name) {
  fail(
      "{}: this archive is damaged, cut short or encrypted; save it again with no password, or "
      "export the table as CSV",
      name);
}

[[noreturn]] inline void refuseLargeArchive(const std::string& name) {
  fail("{}: it unpacks to more than the limit of {} MiB or {} entries; export the table as CSV",
       name, limits::unpackedBytes >> 20U, limits::archiveEntries);
}

}  // namespace locus
