#include "app/viewer/window/file_drops.hpp"

#include <memory>

#include <glib.h>

// Last, because Xlib's macros take common words.
#include <X11/Xatom.h>
#include <X11/Xlib.h>

namespace locus {
namespace {

Atom atomNamed(void* display, const char* name) {
  return XInternAtom(static_cast<Display*>(display), name, False);
}

std::vector<std::string> pathsIn(const char* uris) {
  std::vector<std::string> paths;
  const std::unique_ptr<char*, decltype(&g_strfreev)> list(g_uri_list_extract_uris(uris),
                                                           g_strfreev);
  for (char** uri = list.get(); *uri != nullptr; ++uri) {
    const std::unique_ptr<char, decltype(&g_free)> path(g_filename_from_uri(*uri, nullptr, nullptr),
                                                        g_free);
    if (path) paths.emplace_back(path.get());
  }
  return paths;
}

}  // namespace

FileDrops::FileDrops(void* display, unsigned long window)
    : display_(display),
      window_(window),
      proxy_(XCreateSimpleWindow(static_cast<Display*>(display),
                                 DefaultRootWindow(static_cast<Display*>(display)), 0, 0, 1, 1, 0,
                                 0, 0)) {
  const auto set = [&](Window owner, const char* property, Atom type, unsigned long value) {
    XChangeProperty(static_cast<Display*>(display), owner, atomNamed(display, property), type, 32,
                    PropModeReplace, reinterpret_cast<unsigned char*>(&value), 1);
  };
  constexpr unsigned long version = 5;
  for (const Window owner : {window_, proxy_}) {
    set(owner, "XdndAware", XA_ATOM, version);
    set(owner, "XdndProxy", XA_WINDOW, proxy_);
  }
  XFlush(static_cast<Display*>(display));
}

void FileDrops::answer(const char* message, long first, long second, long last) const {
  XEvent event{};
  event.xclient = {.type = ClientMessage,
                   .window = source_,
                   .message_type = atomNamed(display_, message),
                   .format = 32,
                   .data = {.l = {static_cast<long>(window_), first, second, 0, last}}};
  // The source may have gone, and Xlib's own handler would then end the program.
  const XErrorHandler usual = XSetErrorHandler([](Display*, XErrorEvent*) { return 0; });
  XSendEvent(static_cast<Display*>(display_), source_, False, NoEventMask, &event);
  XSync(static_cast<Display*>(display_), False);
  XSetErrorHandler(usual);
}

std::vector<std::string> FileDrops::take() {
  auto* display = static_cast<Display*>(display_);
  const Atom selection = atomNamed(display, "XdndSelection");
  const auto copy = static_cast<long>(atomNamed(display, "XdndActionCopy"));
  XEvent event;
  while (XCheckTypedEvent(display, ClientMessage, &event) != 0) {
    source_ = static_cast<Window>(event.xclient.data.l[0]);
    if (event.xclient.message_type == atomNamed(display, "XdndPosition"))
      answer("XdndStatus", 1, 0, copy);
    if (event.xclient.message_type == atomNamed(display, "XdndDrop"))
      XConvertSelection(display, selection, atomNamed(display, "text/uri-list"), selection, proxy_,
                        static_cast<Time>(event.xclient.data.l[2]));
  }
  if (XCheckTypedEvent(display, SelectionNotify, &event) == 0) return {};
  constexpr long mostWords = 1 << 18;  // Of four bytes, which is room for thousands of paths.
  Atom type = None;
  int format = 0;
  unsigned long size = 0;
  unsigned long left = 0;
  unsigned char* bytes = nullptr;
  XGetWindowProperty(display, proxy_, selection, 0, mostWords, True, AnyPropertyType, &type,
                     &format, &size, &left, &bytes);
  const std::unique_ptr<unsigned char, decltype(&XFree)> uris(bytes, XFree);
  answer("XdndFinished", 1, copy, 0);
  return pathsIn(uris ? reinterpret_cast<const char*>(bytes) : "");
}

}  // namespace locus
