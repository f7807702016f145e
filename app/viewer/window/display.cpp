#include "app/viewer/window/display.hpp"

#include "core/base/error.hpp"

// Last, and in a file of their own, because Xlib's macros take common words.
#include <GL/glx.h>
#include <X11/Xlib.h>

namespace locus {

DisplayLink::DisplayLink() : display_(XOpenDisplay(nullptr)) {
  constexpr std::string_view advice =
      "'locus export -o shot.png' draws the same picture without one";
  auto* display = static_cast<Display*>(display_);
  if (display == nullptr) fail("there is no display to open a window on; {}", advice);
  if (glXQueryExtension(display, nullptr, nullptr) == 0) {
    XCloseDisplay(display);
    fail("the window needs a display with OpenGL (GLX); {}", advice);
  }
}

DisplayLink::~DisplayLink() {
  XCloseDisplay(static_cast<Display*>(display_));
}

void DisplayLink::watch(unsigned long window) {
  XSelectInput(static_cast<Display*>(display_), window, ExposureMask);
  XSync(static_cast<Display*>(display_), False);
}

bool DisplayLink::uncovered() {
  bool any = false;
  for (XEvent event; XCheckTypedEvent(static_cast<Display*>(display_), Expose, &event) != 0;)
    any = true;
  return any;
}

}  // namespace locus
