#include <algorithm>
#include <memory>
#include <mutex>
#include <unordered_map>

#include <ft2build.h>

#include "core/picture/draw/font.hpp"

#include FT_FREETYPE_H
#include FT_ADVANCES_H

#include "core/base/assets.hpp"
#include "core/base/error.hpp"
#include "core/base/unicode.hpp"
#include "core/picture/draw/font_pango.hpp"

namespace locus {
namespace {

/// The Unicode blocks of Hebrew, Arabic and the other scripts that run from right to left.
bool runsRightToLeft(char32_t letter) {
  return (letter >= 0x0590 && letter <= 0x08FF) || (letter >= 0xFB1D && letter <= 0xFDFF) ||
         (letter >= 0xFE70 && letter <= 0xFEFC);
}

/// Holds only the letters of plain text.
using Advances = std::unordered_map<char32_t, double>;

Advances readAdvances() {
  const std::string_view bytes = fontBytes();
  FT_Library library = nullptr;
  FT_Face face = nullptr;
  if (FT_Init_FreeType(&library) != 0 ||
      FT_New_Memory_Face(library, reinterpret_cast<const FT_Byte*>(bytes.data()),
                         static_cast<FT_Long>(bytes.size()), 0, &face) != 0) {
    fail("the built-in font could not be loaded");
  }
  Advances advances;
  FT_UInt glyph = 0;
  for (FT_ULong letter = FT_Get_First_Char(face, &glyph); glyph != 0;
       letter = FT_Get_Next_Char(face, letter, &glyph)) {
    const auto point = static_cast<char32_t>(letter);
    if (runsRightToLeft(point) || g_unichar_iszerowidth(point) != 0) continue;
    FT_Fixed units = 0;
    FT_Get_Advance(face, glyph, FT_LOAD_NO_SCALE, &units);
    advances[point] = static_cast<double>(units) / face->units_per_EM;
  }
  FT_Done_FreeType(library);
  return advances;
}

const Advances& advances() {
  static const Advances all = readAdvances();
  return all;
}

PangoContext* newShapingContext() {
  PangoContext* context = pango_font_map_create_context(pango_cairo_font_map_new());
  PangoFontDescription* font = pango_font_description_from_string("DejaVu Sans");
  pango_font_description_set_absolute_size(font, shapingSize * PANGO_SCALE);
  pango_context_set_font_description(context, font);
  pango_font_description_free(font);
  // Han letters take their Simplified Chinese forms, so that the locale does not change a picture.
  pango_context_set_language(context, pango_language_from_string("zh-cn"));
  pango_context_set_round_glyph_positions(context, FALSE);
  pango_cairo_context_set_font_options(context, fontOptions());
  return context;
}

}  // namespace

ShapedLine shapedLine(std::string_view text) {
  using Layout = std::unique_ptr<PangoLayout, decltype(&g_object_unref)>;
  constexpr std::size_t mostKept = 4096;
  static std::mutex mutex;
  static PangoContext* const context = newShapingContext();
  static std::unordered_map<std::string, Layout> kept;

  std::unique_lock lock(mutex);
  if (kept.size() >= mostKept) kept.clear();
  Layout& layout = kept.try_emplace(std::string(text), nullptr, g_object_unref).first->second;
  if (!layout) {
    layout.reset(pango_layout_new(context));
    pango_layout_set_single_paragraph_mode(layout.get(), TRUE);
    pango_layout_set_text(layout.get(), printable(text).c_str(), -1);
  }
  return {std::move(lock), pango_layout_get_line_readonly(layout.get(), 0)};
}

Warnings fontWarnings(std::string_view what, std::string_view text) {
  if (isPlain(text)) return {};
  const ShapedLine shaped = shapedLine(text);
  for (const GSList* run = shaped.line->runs; run != nullptr; run = run->next) {
    const PangoGlyphString& glyphs = *static_cast<const PangoGlyphItem*>(run->data)->glyphs;
    for (int i = 0; i < glyphs.num_glyphs; ++i) {
      const PangoGlyph glyph = glyphs.glyphs[i].glyph;
      if ((glyph & PANGO_GLYPH_UNKNOWN_FLAG) == 0) continue;
      const PangoGlyph letter = glyph & ~PANGO_GLYPH_UNKNOWN_FLAG;
      return {std::string(what) + ": " +
              tr("'{letter}' ({code}) will be drawn as a box, because no installed font has it",
                 toUtf8(std::u32string(1, letter)), fmt::format("U+{:04X}", letter))};
    }
  }
  return {};
}

std::string_view fontBytes() {
  return asset("DejaVuSans.ttf");
}

bool isPlain(std::string_view text) {
  return std::ranges::all_of(codePoints(text),
                             [](char32_t letter) { return advances().contains(letter); });
}

double advanceOf(char32_t letter) {
  return advances().at(letter);
}

double shapedWidth(std::string_view text) {
  PangoRectangle room{};
  pango_layout_line_get_extents(shapedLine(text).line, nullptr, &room);
  return room.width / (shapingSize * PANGO_SCALE);
}

const cairo_font_options_t* fontOptions() {
  static const cairo_font_options_t* const all = [] {
    cairo_font_options_t* options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    return options;
  }();
  return all;
}

}  // namespace locus
