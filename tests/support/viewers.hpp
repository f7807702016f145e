#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "app/desktop_host.hpp"
#include "app/viewer/viewer.hpp"
#include "tests/support/given.hpp"

namespace locus::test {

inline Viewer viewerOf(const std::string& flags, Host& host) {
  return {labFor({.settings = given(flags)}, host), host};
}

/// Where a point of the scene is in the main picture of a 1280x720 window.
inline Vec2 placeOf(Viewer& viewer, Vec2 point) {
  return viewer.compose(viewer.layout({1280, 720})).front().picture.viewport.value().toPixel(point);
}

inline std::optional<Control> controlOf(Viewer& viewer, std::string_view id) {
  for (const Control& control : viewer.controls()) {
    if (control.id == id) return control;
  }
  return std::nullopt;
}

/// Every message, each on a line.
inline std::string messagesOf(Viewer& viewer) {
  std::string text;
  for (const Message& message : viewer.messages()) text += message.text + "\n";
  return text;
}

}  // namespace locus::test
