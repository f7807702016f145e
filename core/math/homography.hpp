#pragma once

#include <array>

#include "core/math/vec2.hpp"

namespace locus {

/// A map of the plane that keeps lines straight, as a camera's view of a table does.
struct Homography {
  /// The rows of a 3x3 matrix, which acts on (x, y, 1).
  std::array<double, 9> m{1, 0, 0, 0, 1, 0, 0, 0, 1};

  static constexpr Homography scaling(Vec2 factors, Vec2 shift = {}) {
    return {{factors.x, 0, shift.x, 0, factors.y, shift.y, 0, 0, 1}};
  }
  /// The one that takes each of four points to its partner.
  static Homography between(const std::array<Vec2, 4>& from, const std::array<Vec2, 4>& to);

  /// It changes sign at the horizon.
  [[nodiscard]] constexpr double depth(Vec2 p) const { return m[6] * p.x + m[7] * p.y + m[8]; }
  [[nodiscard]] constexpr Vec2 operator()(Vec2 p) const {
    return Vec2{m[0] * p.x + m[1] * p.y + m[2], m[3] * p.x + m[4] * p.y + m[5]} / depth(p);
  }
  /// The factor by which a small area at `p` grows. It is negative for a mirror image.
  [[nodiscard]] double areaScale(Vec2 p) const;
  [[nodiscard]] Homography inverse() const;
  /// This map, applied after `first`.
  [[nodiscard]] Homography after(const Homography& first) const;

  bool operator==(const Homography&) const = default;
};

}  // namespace locus
