#pragma once

#include <string_view>

#include "core/base/error.hpp"
#include "core/picture/picture.hpp"
#include "core/scene/settings/settings.hpp"

/// The embedded DejaVu Sans. Layout and both painters use these unhinted, unkerned advances, so
/// text takes the same room everywhere.
namespace locus {

std::string_view fontBytes();

/// In ems.
double advanceOf(char32_t letter);

double textWidth(std::string_view text, double size);

/// Of a line of text, in ems.
inline constexpr double fontAscent = 0.86;
inline constexpr double fontDescent = 0.24;

Rect boundsOf(const Text& text);

/// Warns if `text` would not be drawn as it is meant: the font lacks one of its letters, or its
/// script runs from right to left. `what` names the text in the warning.
Warnings fontWarnings(std::string_view what, std::string_view text);

/// The same for each text of the user's that figures draw.
inline Warnings textWarnings(const Settings& settings) {
  Warnings all;
  for (const Setting<std::string>* text :
       {&settings.title, &settings.note, &settings.question, &settings.names, &settings.units}) {
    for (std::string& warning : fontWarnings(text->place, text->value.value_or("")))
      all.push_back(std::move(warning));
  }
  return all;
}

}  // namespace locus
