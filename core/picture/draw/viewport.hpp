#pragma once

#include <optional>
#include <vector>

#include "core/math/rect.hpp"
#include "core/scene/settings/appearance.hpp"

namespace locus {

/// From the scene (y up) to pixels (y down), at one scale for both axes so that circles stay round.
struct Viewport {
  Rect area;  ///< Pixels.
  Vec2 centre;
  double scale = 1;  ///< Pixels per unit.
  Vec2 focus;        ///< The point that a zoom alone leaves in its place.

  static Viewport fitting(const Rect& scene, const Rect& area, const Camera& camera = {},
                          std::optional<Vec2> focus = {}) {
    const Vec2 fixed = focus.value_or(scene.centre());
    const Vec2 centre = fixed + (scene.centre() - fixed) / camera.zoom + camera.pan;
    const double scale = lesser(area.width() / scene.width(), area.height() / scene.height());
    // A scene too small to tell from its own position still needs a finite scale.
    return {area, centre, (std::isfinite(scale) ? scale : 1) * camera.zoom, fixed};
  }

  /// A direction in the scene as a direction in pixels, or the reverse.
  static constexpr Vec2 flip(Vec2 direction) { return {direction.x, -direction.y}; }

  [[nodiscard]] Vec2 toPixel(Vec2 point) const {
    return area.centre() + flip(point - centre) * scale;
  }
  [[nodiscard]] std::vector<Vec2> toPixels(std::vector<Vec2> points) const {
    for (Vec2& point : points) point = toPixel(point);
    return points;
  }
  [[nodiscard]] Rect areaOf(const Rect& scene) const {
    return {toPixel({scene.min.x, scene.max.y}), toPixel({scene.max.x, scene.min.y})};
  }
  [[nodiscard]] Vec2 toScene(Vec2 pixel) const {
    return centre + flip(pixel - area.centre()) / scale;
  }
};

}  // namespace locus
