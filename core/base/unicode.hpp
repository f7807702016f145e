#pragma once

#include <string>
#include <string_view>

namespace locus {

/// The text of a file, with plain line feeds. It is UTF-8, unless its byte-order mark says UTF-16.
std::string decodeText(std::string_view bytes);

/// The code points of UTF-8 text. Each stray byte becomes U+FFFD.
std::u32string codePoints(std::string_view text);

std::string toUtf8(std::u32string_view letters);

/// Valid UTF-8 on one line, which is safe in a terminal and in XML: stray bytes and control
/// characters become U+FFFD.
std::string printable(std::string_view text);

}  // namespace locus
