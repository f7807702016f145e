#include <unordered_map>

#include <ft2build.h>

#include "core/picture/draw/font.hpp"

#include FT_FREETYPE_H
#include FT_ADVANCES_H

#include "core/base/assets.hpp"
#include "core/base/error.hpp"
#include "core/base/unicode.hpp"

namespace locus {
namespace {

struct Advances {
  std::unordered_map<char32_t, double> byLetter;
  double missing = 0;  ///< Of the box that stands for a letter the font lacks.
};

Advances readAdvances() {
  const std::string_view bytes = fontBytes();
  FT_Library library = nullptr;
  FT_Face face = nullptr;
  if (FT_Init_FreeType(&library) != 0 ||
      FT_New_Memory_Face(library, reinterpret_cast<const FT_Byte*>(bytes.data()),
                         static_cast<FT_Long>(bytes.size()), 0, &face) != 0) {
    fail("the built-in font could not be loaded");
  }
  const auto advance = [&](FT_UInt glyph) {
    FT_Fixed units = 0;
    FT_Get_Advance(face, glyph, FT_LOAD_NO_SCALE, &units);
    return static_cast<double>(units) / face->units_per_EM;
  };
  Advances advances{{}, advance(0)};
  FT_UInt glyph = 0;
  for (FT_ULong letter = FT_Get_First_Char(face, &glyph); glyph != 0;
       letter = FT_Get_Next_Char(face, letter, &glyph)) {
    advances.byLetter[static_cast<char32_t>(letter)] = advance(glyph);
  }
  FT_Done_FreeType(library);
  return advances;
}

const Advances& advances() {
  static const Advances all = readAdvances();
  return all;
}

/// The Unicode blocks of Hebrew, Arabic and the other scripts that run from right to left.
bool runsRightToLeft(char32_t letter) {
  return (letter >= 0x0590 && letter <= 0x08FF) || (letter >= 0xFB1D && letter <= 0xFDFF) ||
         (letter >= 0xFE70 && letter <= 0xFEFC);
}

}  // namespace

Warnings fontWarnings(std::string_view what, std::string_view text) {
  for (const char32_t letter : codePoints(text)) {
    const bool missing = !advances().byLetter.contains(letter);
    if (!missing && !runsRightToLeft(letter)) continue;
    return {fmt::format(
        "{}: '{}' {}. The built-in font draws Latin, Greek and Cyrillic; a page exported as .html "
        "uses the browser's fonts, and draws any script",
        what, toUtf8({&letter, 1}),
        missing ? "will be drawn as a box"
                : "is written from right to left, and will be drawn in reverse order")};
  }
  return {};
}

std::string_view fontBytes() {
  return asset("DejaVuSans.ttf");
}

double advanceOf(char32_t letter) {
  const auto found = advances().byLetter.find(letter);
  return found == advances().byLetter.end() ? advances().missing : found->second;
}

}  // namespace locus
