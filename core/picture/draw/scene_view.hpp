#pragma once

#include <span>

#include "core/math/angle.hpp"
#include "core/physics/motion.hpp"
#include "core/picture/draw/canvas.hpp"

namespace locus {

/// How a ball and its dots are told from the others.
struct BallStyle {
  Color color;
  Marker marker = Marker::Disc;

  static BallStyle striker(const Theme& theme) { return {theme.striker, Marker::Disc}; }
  static BallStyle target(const Theme& theme) { return {theme.target, Marker::Diamond}; }
};

/// Where two outgoing paths cross, traced back. For rigid balls that is the striker's centre at the
/// hit, which also serves when the paths are too nearly parallel to cross nearby.
inline Vec2 crossing(const Motion& a, const Motion& b, Vec2 strikerAtHit, double reach) {
  const double along = cross(b.position - a.position, b.velocity) / cross(a.velocity, b.velocity);
  const Vec2 point = a.position + a.velocity * along;
  return length(point - strikerAtHit) < reach ? point : strikerAtHit;
}

/// The part of a picture that shows the table top. Places and radii are in the scene's units.
class SceneView {
public:
  /// Fits `scene` into `room`, and confines the canvas to it.
  SceneView(Canvas& canvas, const Rect& room, const Rect& scene, const Camera& camera,
            std::optional<Vec2> focus = {});

  [[nodiscard]] const Viewport& viewport() const { return viewport_; }
  /// Whether it is so small, as on a phone, that the less important labels would hide the balls.
  [[nodiscard]] bool isCramped() const;
  [[nodiscard]] Vec2 toPixel(Vec2 point) const { return viewport_.toPixel(point); }

  /// Dots that a protractor can snap to.
  void locus(const BallStyle& style, double size, std::span<const Vec2> points);
  /// `weight` is the ball's mass over the typical one. A heavier ball is more solid, with a thicker
  /// rim.
  void ball(Color color, Vec2 centre, double radius, double weight = 1);
  /// Beside a ball, as nearly above or below it as there is room for.
  void name(Color color, const std::string& words, Vec2 centre, double radius, Vec2 side = {0, 1});
  /// Near the far end of what can be seen of a locus.
  void nameLocus(Color color, const std::string& words, Path points);
  /// A spoke that turns with a ball. `angle` is in radians, and the spoke starts pointing up.
  void spoke(Color color, Vec2 centre, double radius, double angle);

  /// The outline of a ball at another time.
  void ghost(Color color, Vec2 centre, double radius);
  void line(const Pen& pen, Path points);
  void arrow(const Pen& pen, Vec2 from, Vec2 to);
  /// With words near its tip.
  void labelledArrow(const Pen& pen, Vec2 from, Vec2 to, const std::string& words);
  void centreOfMass(Vec2 point);
  /// Squares as wide as the scale bar is long.
  void grid();
  /// In the lower left corner: a round length, with the time between dots if there are any.
  /// `shift` moves it from there, in pixels.
  void scaleBar(const Units& units, std::optional<double> dotInterval, Vec2 shift = {});

  /// At `vertex`: each ball's direction, its arc and angle from `reference`, and the arc of the
  /// separation. That is the mark of a right angle if it reads as one to `decimals`.
  void angles(Vec2 vertex, Angle reference, Angle striker, Angle target, int decimals);

private:
  [[nodiscard]] double scaleLength() const;

  Canvas* canvas_;
  Viewport viewport_;
};

}  // namespace locus
