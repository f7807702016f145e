#include "core/picture/draw/scene_view.hpp"

#include "core/base/language.hpp"
#include "core/math/round_number.hpp"
#include "core/picture/draw/labels.hpp"
#include "core/picture/draw/page.hpp"
#include "core/picture/draw/paths.hpp"

namespace locus {

SceneView::SceneView(Canvas& canvas, const Rect& room, const Rect& scene, const Camera& camera,
                     std::optional<Vec2> focus)
    : canvas_(&canvas), viewport_(Viewport::fitting(scene, room, camera, focus)) {
  canvas.clip(room);
  canvas.setViewport(viewport_);
}

void SceneView::locus(const BallStyle& style, double size, std::span<const Vec2> points) {
  const double radius = markerRadius(*canvas_, style.marker, size);
  Path pixels;
  for (const Vec2 point : points) {
    if (!viewport_.area.grown(-radius).contains(toPixel(point))) continue;  // No half dots.
    pixels.push_back(toPixel(point));
    canvas_->addSnapPoint(point);
  }
  canvas_->dots(style.color, style.marker, radius, std::move(pixels));
}

void SceneView::ball(Color color, Vec2 centre, double radius, double weight) {
  const double pixels = greater(radius * viewport_.scale, canvas_->px(2));
  const double look =
      std::clamp(weight, 0.4, 2.4);  // Beyond these, a ball would vanish or hide its dots.
  canvas_->dots(color.faded(0.25 * look), Marker::Disc, pixels, {toPixel(centre)});
  canvas_->ring({color, 2.2 * look}, toPixel(centre), pixels);
  canvas_->addSnapPoint(centre);
}

bool SceneView::isCramped() const {
  // In squares of the small text's size. A phone has less, and the smallest export has more.
  constexpr double leastArea = 450;
  const Vec2 size = viewport_.area.size() / canvas_->px(TextStyle::small);
  return size.x * size.y < leastArea;
}

void SceneView::name(Color color, const std::string& words, Vec2 centre, double radius, Vec2 side) {
  canvas_->labelBeside({color}, words, toPixel(centre + side * radius), Viewport::flip(side));
}

void SceneView::nameLocus(Color color, const std::string& words, Path points) {
  canvas_->labelAlong(color, words, viewport_.toPixels(std::move(points)), 0.9);
}

void SceneView::labelledArrow(const Pen& pen, Vec2 from, Vec2 to, const std::string& words) {
  arrow(pen, from, to);
  canvas_->labelBeside({pen.color, TextStyle::small}, words, toPixel(to),
                       Viewport::flip(unit(to - from)));
}

double SceneView::scaleLength() const {
  constexpr double longest = 130;  // As for a 1280x720 picture.
  return roundDown(lesser(canvas_->px(longest), viewport_.area.width() / 4) / viewport_.scale);
}

void SceneView::grid() {
  const double pitch = scaleLength();
  const Rect& area = viewport_.area;
  const Vec2 corner = viewport_.toScene(area.min);
  const Vec2 first =
      toPixel({std::ceil(corner.x / pitch) * pitch, std::floor(corner.y / pitch) * pitch});
  const double gap = greater(pitch * viewport_.scale, 4.0);
  const Pen pen{canvas_->theme().grid, 1.3};
  for (int i = 0; i * gap <= greater(area.width(), area.height()); ++i) {
    const Vec2 at = first + Vec2{gap, gap} * i;
    canvas_->line(pen, {{at.x, area.min.y}, {at.x, area.max.y}});
    canvas_->line(pen, {{area.min.x, at.y}, {area.max.x, at.y}});
  }
}

void SceneView::scaleBar(const Units& units, std::optional<double> dotInterval, Vec2 shift) {
  Canvas& canvas = *canvas_;
  const Vec2 left =
      Vec2{viewport_.area.min.x + canvas.px(2), viewport_.area.max.y - canvas.px(12)} + shift;
  const Vec2 right = left + Vec2{scaleLength() * viewport_.scale, 0};
  const Vec2 tick{0, canvas.px(5)};
  canvas.line({canvas.theme().muted, 2},
              {left - tick, left + tick, left, right, right - tick, right + tick});
  std::string words = quantityLabel(scaleLength(), units, Dimension::Length);
  if (dotInterval)
    words += " · " + tr("a dot every {time}", quantityLabel(*dotInterval, units, Dimension::Time));
  const Vec2 centre =
      right + Vec2{canvas.px(9) + canvas.widthOf(words, TextStyle::small) / 2, -canvas.px(1)};
  canvas.label({canvas.theme().muted, TextStyle::small}, words, std::array{centre});
}

void SceneView::ghost(Color color, Vec2 centre, double radius) {
  canvas_->ring({color.faded(0.6), 1.5}, toPixel(centre), radius * viewport_.scale);
}

void SceneView::line(const Pen& pen, Path points) {
  canvas_->line(pen, viewport_.toPixels(std::move(points)));
}

void SceneView::arrow(const Pen& pen, Vec2 from, Vec2 to) {
  canvas_->arrow(pen, toPixel(from), toPixel(to));
}

void SceneView::centreOfMass(Vec2 point) {
  const Pen pen{canvas_->theme().tool, 2};
  const Vec2 at = toPixel(point);
  const double arm = canvas_->px(11);
  canvas_->ring(pen, at, arm * 0.6);
  canvas_->line(pen, {at - Vec2{arm, 0}, at + Vec2{arm, 0}});
  canvas_->line(pen, {at - Vec2{0, arm}, at + Vec2{0, arm}});
}

void SceneView::angles(Vec2 vertex, Angle reference, Angle striker, Angle target, int decimals) {
  Canvas& canvas = *canvas_;
  const Theme& theme = canvas.theme();
  const Vec2 at = toPixel(vertex);
  canvas.addSnapPoint(vertex);
  const double radius = lesser(viewport_.area.height(), viewport_.area.width()) * 0.29;
  const auto way = [](Angle direction) { return Viewport::flip(direction.direction()); };

  struct Arm {
    Color color;
    Angle turned;
    double radius;
  };
  const std::array arms{Arm{theme.striker, turn(reference, striker), radius * 0.85},
                        Arm{theme.target, turn(reference, target), radius}};
  canvas.line({theme.muted, 1.2, Dash::Dashed}, {at, at + way(reference) * (radius * 1.25)});
  for (const Arm& arm : arms) {
    canvas.line({arm.color.faded(0.7), 1.3},
                {at, at + way(reference + arm.turned) * (radius * 1.25)});
    canvas.line({arm.color, 2.4}, arc(at, arm.radius, reference, reference + arm.turned));
  }
  const double mark = 0.36 * radius;
  canvas.line({theme.accent, 3.6},
              degreesLabel(apart(striker, target), decimals) == degreesLabel(rightAngle, decimals)
                  ? rightAngleMark(at, way(striker), way(target), mark)
                  : arc(at, 1.35 * mark, target, target + turn(target, striker)));
  for (const Arm& arm : arms) {
    // A thin wedge has no room for its label, which then goes beside it, away from the other.
    const bool thin = abs(arm.turned.degrees()) < 14;
    const Angle middle = reference + arm.turned * (thin ? 1 : 0.5);
    const Angle aside = Angle::fromDegrees(thin ? std::copysign(90, arm.turned.degrees()) : 0);
    canvas.labelBeside({arm.color, TextStyle::large}, degreesLabel(arm.turned, 1),
                       at + way(middle) * arm.radius, way(middle + aside));
  }
}

void SceneView::spoke(Color color, Vec2 centre, double radius, double angle) {
  const Vec2 rim = perpendicular(Angle::fromRadians(angle).direction()) * radius;
  line({color, 2.2}, {centre, centre + rim});
  canvas_->dots(color, Marker::Disc, lesser(canvas_->px(3.2), 0.25 * radius * viewport_.scale),
                {toPixel(centre + rim * 0.72)});
}

}  // namespace locus
