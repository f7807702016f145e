#include "core/base/encoding.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>
#include <string_view>

#include <boost/algorithm/string/replace.hpp>
#include <iconv.h>

#include "core/base/error.hpp"
#include "core/base/unicode.hpp"

namespace locus {
namespace {

/// What cannot be converted becomes U+FFFD, which no reader takes for part of a number.
std::string converted(std::string& bytes, const char* encoding, std::size_t unit) {
  iconv_t converter = ::iconv_open("UTF-8", encoding);
  if (reinterpret_cast<std::intptr_t>(converter) == -1)
    fail("this system cannot read {} text", encoding);
  std::string text;
  char* in = bytes.data();
  std::size_t left = bytes.size();
  std::array<char, 1U << 14U> piece{};
  while (left >= unit) {
    char* out = piece.data();
    std::size_t room = piece.size();
    const bool stuck =
        ::iconv(converter, &in, &left, &out, &room) == static_cast<std::size_t>(-1) &&
        errno != E2BIG;
    text.append(piece.data(), out);
    if (stuck && left >= unit) {
      text += "\uFFFD";
      in += unit;
      left -= unit;
    }
  }
  ::iconv_close(converter);
  return text;
}

/// Without a byte-order mark, UTF-16 shows in the zero half of every ASCII letter.
const char* utf16Kind(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE")) return "UTF-16LE";
  if (bytes.starts_with("\xFE\xFF")) return "UTF-16BE";
  if (bytes.size() < 4 || (bytes[0] == 0) == (bytes[1] == 0)) return nullptr;
  return bytes[0] == 0 ? "UTF-16BE" : "UTF-16LE";
}

}  // namespace

std::string decodeText(std::string bytes) {
  if (const char* kind = utf16Kind(bytes)) bytes = converted(bytes, kind, 2);
  if (bytes.starts_with("\uFEFF")) bytes.erase(0, 3);
  const bool ascii = std::ranges::all_of(bytes, [](unsigned char byte) { return byte < 0x80; });
  if (!ascii && !isUtf8(bytes)) bytes = converted(bytes, "WINDOWS-1252", 1);

  boost::replace_all(bytes, "\r\n", "\n");
  std::ranges::replace(bytes, '\r', '\n');
  return bytes;
}

}  // namespace locus
