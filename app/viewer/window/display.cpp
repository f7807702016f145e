#include "app/viewer/window/display.hpp"

#include <array>
#include <string_view>

#include "core/base/error.hpp"

// Last, and in a file of their own, because Xlib's macros take common words.
#include <GL/glx.h>
#include <X11/XKBlib.h>
#include <X11/Xlib.h>
#include <xkbcommon/xkbcommon.h>

namespace locus {

DisplayLink::DisplayLink() : display_(XOpenDisplay(nullptr)) {
  auto* display = static_cast<Display*>(display_);
  if (display == nullptr)
    fail(
        "there is no display to open a window on; 'locus export -o shot.png' draws the same "
        "picture without one");
  if (glXQueryExtension(display, nullptr, nullptr) == 0) {
    XCloseDisplay(display);
    fail(
        "the window needs a display with OpenGL (GLX); 'locus export -o shot.png' draws the same "
        "picture without one");
  }
}

DisplayLink::~DisplayLink() {
  XCloseDisplay(static_cast<Display*>(display_));
}

void DisplayLink::watch(unsigned long window) {
  XSelectInput(static_cast<Display*>(display_), window, ExposureMask);
  XSync(static_cast<Display*>(display_), False);
}

// The message is that of the Extended Window Manager Hints.
void DisplayLink::toggleFullScreen(unsigned long window) {
  constexpr long toggle = 2;
  constexpr long fromApplication = 1;
  auto* display = static_cast<Display*>(display_);
  XEvent event{};
  event.xclient.type = ClientMessage;
  event.xclient.window = window;
  event.xclient.message_type = XInternAtom(display, "_NET_WM_STATE", False);
  event.xclient.format = 32;
  event.xclient.data.l[0] = toggle;
  event.xclient.data.l[1] =
      static_cast<long>(XInternAtom(display, "_NET_WM_STATE_FULLSCREEN", False));
  event.xclient.data.l[3] = fromApplication;
  XSendEvent(display, DefaultRootWindow(display), False,
             SubstructureRedirectMask | SubstructureNotifyMask, &event);
  XFlush(display);
}

char32_t DisplayLink::latinLetterFor(char32_t letter) const {
  // The rows of a US keyboard, and the X11 key code at the left of each.
  constexpr std::array<std::pair<int, std::u32string_view>, 3> rows{
      {{24, U"qwertyuiop"}, {38, U"asdfghjkl"}, {52, U"zxcvbnm"}}};
  auto* display = static_cast<Display*>(display_);
  XkbStateRec state{};
  XkbDescPtr keymap = XkbGetMap(display, XkbAllClientInfoMask, XkbUseCoreKbd);
  if (keymap == nullptr) return 0;
  XkbGetState(display, XkbUseCoreKbd, &state);
  const auto typedBy = [&](int code, unsigned modifiers) -> char32_t {
    KeySym symbol = NoSymbol;
    unsigned consumed = 0;
    XkbTranslateKeyCode(keymap, static_cast<KeyCode>(code),
                        XkbBuildCoreState(modifiers, state.group), &consumed, &symbol);
    return xkb_keysym_to_utf32(static_cast<xkb_keysym_t>(symbol));
  };
  char32_t found = 0;
  bool hasLatin = false;
  for (const auto& [first, letters] : rows) {
    for (std::size_t i = 0; i < letters.size(); ++i) {
      const int code = first + static_cast<int>(i);
      const char32_t plain = typedBy(code, 0);
      hasLatin |= plain >= U'a' && plain <= U'z';
      if (plain == letter || (found == 0 && typedBy(code, ShiftMask) == letter)) found = letters[i];
    }
  }
  XkbFreeKeyboard(keymap, 0, True);
  return hasLatin ? 0 : found;
}

bool DisplayLink::uncovered() {
  bool any = false;
  for (XEvent event; XCheckTypedEvent(static_cast<Display*>(display_), Expose, &event) != 0;)
    any = true;
  return any;
}

}  // namespace locus
