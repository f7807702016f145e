#include "app/viewer/protractor.hpp"

#include <algorithm>
#include <array>

#include "core/base/language.hpp"
#include "core/base/ranges.hpp"
#include "core/picture/draw/canvas.hpp"
#include "core/picture/draw/labels.hpp"
#include "core/picture/draw/paths.hpp"
#include "core/shot/explanation.hpp"

namespace locus {
namespace {

constexpr std::size_t pointsNeeded = 4;

/// The index of the nearest of `points` within `slack`.
std::optional<std::size_t> nearest(const std::vector<Vec2>& points, Vec2 point, double slack) {
  std::optional<std::size_t> found;
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (length(points[i] - point) > slack) continue;
    slack = length(points[i] - point);
    found = i;
  }
  return found;
}

}  // namespace

Vec2 snapped(const Picture& picture, Vec2 point, double slack) {
  const std::optional<std::size_t> dot = nearest(picture.snapPoints, point, slack);
  return dot ? picture.snapPoints[*dot] : point;
}

bool Protractor::grab(Vec2 point, double slack) {
  if (points_.size() < pointsNeeded) {
    held_ = points_.size();
    points_.push_back(point);
    return true;
  }
  const std::optional<std::size_t> placed = nearest(points_, point, slack);
  held_ = placed.value_or(0);
  return placed.has_value();
}

bool Protractor::hasLostADot(const Picture& picture) {
  if (!picture.viewport) return false;
  const Viewport& view = *picture.viewport;
  std::vector<Vec2> onDots;
  for (const Vec2 point : points_) {
    const bool was = contains(onDots_, point);
    const bool is = nearest(picture.snapPoints, point, 1e-3 / view.scale).has_value();
    // Dots at the edge are not drawn.
    if (was && !is && view.area.grown(-20).contains(view.toPixel(point))) return true;
    if (was || is) onDots.push_back(point);
  }
  onDots_ = std::move(onDots);
  return false;
}

std::optional<Protractor::Arms> Protractor::arms() const {
  if (points_.size() < pointsNeeded) return std::nullopt;
  const Vec2 a = points_[1] - points_[0];
  const Vec2 b = points_[3] - points_[2];
  if (a == Vec2{} || b == Vec2{}) return std::nullopt;
  const Vec2 vertex = points_[0] + a * (cross(points_[2] - points_[0], b) / cross(a, b));
  if (!isFinite(vertex)) return Arms{points_[0], a, b};  // Parallel: as they were clicked.
  const auto outward = [&](Vec2 from, Vec2 run) {
    return dot(from + run / 2 - vertex, run) < 0 ? -run : run;
  };
  return Arms{vertex, outward(points_[0], a), outward(points_[2], b)};
}

std::optional<Angle> Protractor::reading() const {
  const std::optional<Arms> both = arms();
  return both ? std::optional(angleBetween(both->first, both->second)) : std::nullopt;
}

std::string_view Protractor::prompt() const {
  constexpr std::array<std::string_view, pointsNeeded + 1> prompts{
      translatable("Click a dot on one path."),
      translatable("Click a second dot on the same path."),
      translatable("Click a dot on the other path."),
      translatable("Click a second dot on that path."), translatable("Drag a point to move it.")};
  return prompts.at(points_.size());
}

Picture Protractor::drawnOver(Picture picture, ThemeName theme) const {
  if (!picture.viewport) return picture;
  const Viewport view = *picture.viewport;
  Canvas canvas(std::move(picture), theme);
  canvas.clip(view.area);
  const Pen pen{canvas.theme().tool, 2.2};
  for (std::size_t i = 0; i < points_.size(); ++i) {
    canvas.ring(pen, view.toPixel(points_[i]), canvas.px(9));
    if (i % 2 == 1) canvas.line(pen, {view.toPixel(points_[i - 1]), view.toPixel(points_[i])});
  }
  if (const std::optional<Arms> both = arms()) {
    const Vec2 vertex = view.toPixel(both->vertex);
    for (const Vec2 point : {points_[0], points_[2]}) {
      canvas.line({pen.color, 1.5, Dash::Dashed}, {vertex, view.toPixel(point)});
    }
    const Angle from = heading(both->first);
    const Angle swept = turn(from, heading(both->second));
    const double radius = canvas.px(80);
    const Vec2 middle = Viewport::flip((from + swept * 0.5).direction());
    canvas.line(pen, arc(vertex, radius, from, from + swept));
    canvas.labelBeside({pen.color, TextStyle::large},
                       degreesLabel(angleBetween(both->first, both->second), shownDecimals),
                       view.area.clamp(vertex + middle * radius), middle);
  }
  return canvas.finish();
}

}  // namespace locus
