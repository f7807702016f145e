#pragma once

#include <string>

namespace locus {

/// A text file as UTF-8 with LF line ends. It may be UTF-8 or UTF-16, with or without a byte-order
/// mark, or failing those Windows-1252, with any system's line ends.
std::string decodeText(std::string bytes);

}  // namespace locus
