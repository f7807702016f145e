#include "app/viewer/layout.hpp"

#include <algorithm>

namespace locus {

Layout layOut(ImageSize window, std::size_t sideFigures, bool withControls) {
  constexpr double panelWidth = 272;
  constexpr double transportHeight = 68;
  Layout layout;
  const double fits = lesser(window.width / 1280.0, window.height / 720.0);
  layout.density = std::clamp(std::floor(fits * 4) / 4, 1.0, 4.0);
  Rect room{{}, window.bounds().max / layout.density};

  if (withControls && room.width() >= 760 && room.height() >= 360) {
    layout.panel = {{}, {panelWidth, room.max.y}};
    room.min.x = panelWidth;
    layout.transport = {{room.min.x, room.max.y - transportHeight}, room.max};
    room.max.y -= transportHeight;
    if (sideFigures > 0 && room.width() >= 800 && room.height() >= 480) {
      const double left = room.max.x - std::round(room.width() * 0.36);
      const double height = std::floor(room.height() / static_cast<double>(sideFigures));
      for (std::size_t i = 0; i < sideFigures; ++i) {
        const double top = height * static_cast<double>(i);
        layout.sides.push_back({{left + 1, top + (i > 0 ? 1 : 0)}, {room.max.x, top + height}});
      }
      room.max.x = left;
    }
  }
  layout.main = room;
  return layout;
}

ImageSize sizeOf(const Rect& area) {
  return {std::max(1, static_cast<int>(area.width())),
          std::max(1, static_cast<int>(area.height()))};
}

}  // namespace locus
