#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "core/math/angle.hpp"
#include "core/picture/picture.hpp"

namespace locus {

/// Two lines, each through two points that the user places. It knows only those points, so it
/// checks the readout independently. Paths bend in a soft contact, so there is no one vertex to
/// click on.
class Protractor {
public:
  /// Places the next point, or takes hold of a placed one within `slack`. False if neither.
  bool grab(Vec2 point, double slack);
  void moveHeld(Vec2 point) { points_.at(held_) = point; }

  /// Between the arms that run from the lines' crossing through the points.
  [[nodiscard]] std::optional<Angle> reading() const;

  /// Whether a dot that a point sat on in an earlier picture has moved, which makes the reading
  /// old.
  bool hasLostADot(const Picture& picture);

  /// What to do next.
  [[nodiscard]] std::string_view prompt() const;

  [[nodiscard]] Picture drawnOver(Picture picture, ThemeName theme) const;

private:
  struct Arms {
    Vec2 vertex;
    Vec2 first;
    Vec2 second;
  };
  [[nodiscard]] std::optional<Arms> arms() const;

  std::vector<Vec2> points_;
  std::vector<Vec2> onDots_;  ///< Those of them that have been seen on a dot.
  std::size_t held_ = 0;
};

/// The nearest of a picture's dots within `slack`, or else `point` itself.
Vec2 snapped(const Picture& picture, Vec2 point, double slack);

}  // namespace locus
