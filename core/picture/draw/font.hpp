#pragma once

#include <string_view>

#include "core/base/error.hpp"
#include "core/base/ranges.hpp"
#include "core/picture/picture.hpp"
#include "core/scene/settings/settings.hpp"

/// Plain text is drawn letter by letter in the embedded DejaVu Sans. Layout and both painters use
/// its unhinted, unkerned advances, so it takes the same room everywhere. Pango shapes other text,
/// in the system's fonts.
namespace locus {

std::string_view fontBytes();

/// Whether the embedded font has every letter, and none needs shaping or reordering.
bool isPlain(std::string_view text);

/// Of a letter of plain text, in ems.
double advanceOf(char32_t letter);

/// Of text that is not plain, in ems.
double shapedWidth(std::string_view text);

double textWidth(std::string_view text, double size);

/// Of a line of text, in ems.
inline constexpr double fontAscent = 0.86;
inline constexpr double fontDescent = 0.24;

Rect boundsOf(const Text& text);

/// Warns if no font has one of the letters of `text`. `what` names the text in the warning.
Warnings fontWarnings(std::string_view what, std::string_view text);

/// The same for each text of the user's that figures draw.
inline Warnings textWarnings(const Settings& settings) {
  Warnings all;
  for (const Setting<std::string>* text :
       {&settings.title, &settings.note, &settings.question, &settings.names, &settings.units})
    append(all, fontWarnings(text->place, text->text()));
  return all;
}

}  // namespace locus
