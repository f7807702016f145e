#include "app/viewer/layout.hpp"

#include <algorithm>
#include <cmath>

namespace locus {
namespace {

// Sizes in points.
constexpr Vec2 usualWindow{1280, 720};
constexpr double panelWidth = 288;
constexpr double transportHeight = 68;
constexpr Vec2 leastWithControls{760, 360};
constexpr Vec2 leastWithSideFigures{680, 480};  ///< Of the room that the controls leave.

/// The share of the room that the side figures take, beside the main one or below it.
constexpr double sideShare = 0.37;

/// In a room narrower than this, width over height, the side figures go below.
constexpr double leastShapeForBeside = 1.25;

/// Takes a strip off the room along `across`, and divides it along `along`.
std::vector<Rect> takeSides(Rect& room, std::size_t count, double Vec2::* across,
                            double Vec2::* along) {
  Rect strip = room;
  room.max.*across -= std::round(room.size().*across * sideShare);
  strip.min.*across = room.max.*across + 1;  // A line of one point parts the figures.
  const double each = std::floor(strip.size().*along / static_cast<double>(count));
  std::vector<Rect> sides(count, strip);
  for (std::size_t i = 0; i < count; ++i) {
    const double start = strip.min.*along + each * static_cast<double>(i);
    sides[i].min.*along = start + (i > 0 ? 1 : 0);
    sides[i].max.*along = start + each;
  }
  return sides;
}

}  // namespace

Layout layOut(ImageSize window, std::size_t sideFigures, bool withControls, double textSize) {
  Layout layout;
  const double fits = lesser(window.width / usualWindow.x, window.height / usualWindow.y);
  layout.density = std::clamp(std::floor(fits * 4) / 4, 1.0, 4.0);
  // Larger text enlarges the controls too, for as long as they fit. A figure's text shrinks with
  // the
  // square root of its room in points, which takes back that much of the enlargement.
  const Vec2 usual = window.bounds().max / layout.density;
  const double roomy =
      std::floor(4 * lesser(usual.x / leastWithControls.x, usual.y / leastWithControls.y)) / 4;
  const double enlarged = std::clamp(roomy, 1.0, textSize);
  layout.density *= enlarged;
  layout.textSize = textSize / sqrt(enlarged);
  Rect room{{}, window.bounds().max / layout.density};
  if (withControls && room.contains(leastWithControls)) {
    layout.panel = {{}, {panelWidth, room.max.y}};
    room.min.x = panelWidth;
    layout.transport = {{room.min.x, room.max.y - transportHeight}, room.max};
    room.max.y -= transportHeight;
    if (sideFigures > 0 && room.contains(room.min + leastWithSideFigures)) {
      layout.sides = room.width() >= leastShapeForBeside * room.height()
                         ? takeSides(room, sideFigures, &Vec2::x, &Vec2::y)
                         : takeSides(room, sideFigures, &Vec2::y, &Vec2::x);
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
