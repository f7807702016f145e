// The page is built without libzip and pugixml, which keeps it small.
#include "core/tracks/read/packed/packed_files.hpp"

namespace locus {

std::vector<PackedText> unpack(std::string_view /*bytes*/, const std::string& name) {
  fail("{}: the page cannot open workbooks or archives; export the table as text or CSV", name);
}

MarkerSet readTrackerProject(std::string_view /*xml*/, const std::string& name,
                             const ReadingHints& /*hints*/) {
  fail("{}: the page cannot open Tracker projects; export t, x and y as text or CSV", name);
}

}  // namespace locus
