#include "core/base/unicode.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <iterator>

#include <boost/algorithm/string/replace.hpp>
#include <boost/locale/encoding_utf.hpp>

namespace locus {
namespace {

namespace utf = boost::locale::utf;

constexpr char32_t replacement = U'\uFFFD';

bool isLetter(utf::code_point point) {
  return point != utf::illegal && point != utf::incomplete;
}

}  // namespace

std::string decodeText(std::string_view bytes) {
  std::string text;
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
    std::u16string units(bytes.size() / 2, 0);
    std::memcpy(units.data(), bytes.data(), 2 * units.size());
    if (units[0] != u'\uFEFF')
      for (char16_t& unit : units) unit = std::rotl<std::uint16_t>(unit, 8);
    text = boost::locale::conv::utf_to_utf<char>(units);
  } else {
    text = toUtf8(codePoints(bytes));
  }
  if (text.starts_with("\uFEFF")) text.erase(0, 3);
  boost::replace_all(text, "\r\n", "\n");
  std::ranges::replace(text, '\r', '\n');
  return text;
}

std::u32string codePoints(std::string_view text) {
  std::u32string letters;
  for (const auto* at = text.begin(); at != text.end();) {
    const auto* const start = at;
    const utf::code_point point = utf::utf_traits<char>::decode(at, text.end());
    letters += isLetter(point) ? static_cast<char32_t>(point) : replacement;
    if (!isLetter(point)) at = start + 1;
  }
  return letters;
}

std::string toUtf8(std::u32string_view letters) {
  std::string text;
  for (const char32_t letter : letters) {
    utf::utf_traits<char>::encode(letter, std::back_inserter(text));
  }
  return text;
}

std::string printable(std::string_view text) {
  std::u32string letters = codePoints(text);
  for (char32_t& letter : letters) {
    const bool control = letter < 0x20 || (letter >= 0x7F && letter < 0xA0);
    const bool nonCharacter =
        (letter & 0xFFFEU) == 0xFFFE || (letter >= 0xFDD0 && letter <= 0xFDEF);
    if (control || nonCharacter) letter = replacement;
  }
  return toUtf8(letters);
}

}  // namespace locus
