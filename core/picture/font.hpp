#pragma once

#include <string_view>

#include "core/picture/picture.hpp"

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

}  // namespace locus
