#include "core/tracks/read/numerals.hpp"

#include <array>

#include "core/base/unicode.hpp"

namespace locus {
namespace {

/// The zero of each script's digits: Arabic, Persian, N'Ko, those of India, Thai, Lao, Tibetan,
/// Burmese, Khmer and Ol Chiki.
constexpr auto zeros =
    std::to_array<char32_t>({0x660, 0x6F0, 0x7C0, 0x966, 0x9E6, 0xA66, 0xAE6, 0xB66, 0xBE6, 0xC66,
                             0xCE6, 0xD66, 0xE50, 0xED0, 0xF20, 0x1040, 0x17E0, 0x1C50});
/// The full-width forms of ASCII follow this code in the same order.
constexpr char32_t fullWidthSpace = 0xFF00;

bool isDirectionMark(char32_t letter) {
  return letter == 0x200E || letter == 0x200F || letter == 0x61C ||
         (letter >= 0x202A && letter <= 0x202E) || (letter >= 0x2066 && letter <= 0x2069);
}

/// Returns 0 for a letter that has no place in a number.
char asciiFor(char32_t letter, char decimalMark) {
  if (letter < 0x80) return static_cast<char>(letter);
  if (letter > fullWidthSpace && letter < fullWidthSpace + 0x5F)
    return static_cast<char>(letter - fullWidthSpace + ' ');
  for (const char32_t zero : zeros) {
    if (letter >= zero && letter < zero + 10) return static_cast<char>('0' + (letter - zero));
  }
  const auto among = [&](std::u32string_view some) { return some.find(letter) != some.npos; };
  if (among(U"\u2212\u2013")) return '-';
  if (among(U"\u00A0\u202F\u2009\u2019\u066C")) return ' ';  // These group thousands.
  if (among(U"\u00D7\u00B7\u22C5")) return '*';
  if (among(U"\u0415\u0435\u0395")) return 'E';  // Cyrillic and Greek.
  return letter == 0x66B ? decimalMark : '\0';
}

}  // namespace

std::string asciiNumber(std::string_view text, char decimalMark) {
  std::string written(text);
  for (const std::string_view arabicExponent : {"\u0627\u0633", "\u0623\u0633"}) {
    if (const std::size_t at = written.find(arabicExponent); at != std::string::npos)
      written.replace(at, arabicExponent.size(), "E");
  }
  std::string ascii;
  for (const char32_t letter : codePoints(written)) {
    if (isDirectionMark(letter)) continue;
    ascii += asciiFor(letter, decimalMark);
    if (ascii.back() == '\0') return {};
  }
  constexpr std::string_view timesTenToThe = "*10^";
  if (const std::size_t at = ascii.find(timesTenToThe); at != std::string::npos)
    ascii.replace(at, timesTenToThe.size(), "E");
  return ascii;
}

}  // namespace locus
