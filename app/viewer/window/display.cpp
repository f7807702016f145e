#include "app/viewer/window/display.hpp"

#include "core/base/error.hpp"

// Last, and in a file of their own, because Xlib's macros take common words.
#include <GL/glx.h>
#include <X11/Xlib.h>

namespace locus {

void requireDisplay() {
  constexpr std::string_view advice =
      "'locus export -o shot.png' draws the same picture without one";
  Display* display = XOpenDisplay(nullptr);
  if (display == nullptr) fail("there is no display to open a window on; {}", advice);
  const bool hasOpenGl = glXQueryExtension(display, nullptr, nullptr) != 0;
  if (!hasOpenGl) {
    XCloseDisplay(display);
    fail("the window needs a display with OpenGL (GLX); {}", advice);
  }
  // The connection stays open: a server resets when its last client leaves, and would then turn
  // SFML away.
}

}  // namespace locus
