#pragma once

#include <mutex>
#include <string_view>

#include <pango/pangocairo.h>

/// Shared by the measuring of text and by Cairo's painter, so that they agree.
namespace locus {

/// Text is shaped once, at this size, and then scaled, so that its width is in proportion to its
/// size.
inline constexpr double shapingSize = 64;

/// Pango's objects serve one thread at a time, so a line comes with a lock.
struct ShapedLine {
  std::unique_lock<std::mutex> lock;
  PangoLayoutLine* line;
};

ShapedLine shapedLine(std::string_view text);

/// Grey and unhinted, whatever the desktop prefers.
const cairo_font_options_t* fontOptions();

}  // namespace locus
