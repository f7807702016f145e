#include "core/picture/draw/font.hpp"

#include "core/base/unicode.hpp"

namespace locus {

double textWidth(std::string_view text, double size) {
#ifndef __EMSCRIPTEN__  // A browser shapes text itself.
  if (!isPlain(text)) return shapedWidth(text) * size;
#endif
  double ems = 0;
  for (const char32_t letter : codePoints(text)) ems += advanceOf(letter);
  return ems * size;
}

Rect boundsOf(const Text& text) {
  return {text.origin - Vec2{0, fontAscent * text.size},
          text.origin + Vec2{textWidth(text.text, text.size), fontDescent * text.size}};
}

}  // namespace locus
