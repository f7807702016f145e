#pragma once

#include <string>
#include <string_view>

namespace locus {

bool isUtf8(std::string_view text);

/// The code points of UTF-8 text. Each stray byte becomes U+FFFD.
std::u32string codePoints(std::string_view text);

std::string toUtf8(std::u32string_view letters);

/// Valid UTF-8 on one line, which is safe in a terminal and in XML: stray bytes and control
/// characters become U+FFFD.
std::string printable(std::string_view text);

}  // namespace locus
