#pragma once

#include <span>

#include "core/math/angle.hpp"
#include "core/picture/canvas.hpp"

namespace locus {

/// How a ball and its dots are told from the others.
struct Livery {
  Color color;
  Marker marker = Marker::Disc;

  static Livery striker(const Theme& theme) { return {theme.striker, Marker::Disc}; }
  static Livery target(const Theme& theme) { return {theme.target, Marker::Diamond}; }
};

/// The part of a picture that shows the table top. Places and radii are in the scene's units.
class Stage {
public:
  /// Fits `scene` into `room`, and confines the canvas to it.
  Stage(Canvas& canvas, const Rect& room, const Rect& scene, const Camera& camera);

  [[nodiscard]] const Viewport& viewport() const { return viewport_; }
  [[nodiscard]] Vec2 toPixel(Vec2 point) const { return viewport_.toPixel(point); }

  /// Dots that a protractor can snap to.
  void locus(const Livery& livery, double size, std::span<const Vec2> points);
  void ball(Color color, Vec2 centre, double radius);
  /// The outline of a ball at another time.
  void ghost(Color color, Vec2 centre, double radius);
  void line(const Pen& pen, Path points);
  void arrow(const Pen& pen, Vec2 from, Vec2 to);
  void centreOfMass(Vec2 point);

  /// At `vertex`: each ball's direction, its arc and angle from `reference`, and the mark of a
  /// right angle if they read as one to `decimals`.
  void angles(Vec2 vertex, Angle reference, Angle striker, Angle target, int decimals);

private:
  Canvas* canvas_;
  Viewport viewport_;
};

}  // namespace locus
