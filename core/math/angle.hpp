#pragma once

#include <cmath>
#include <compare>
#include <numbers>

#include "core/math/vec2.hpp"

namespace locus {

/// Directions are measured from +x, anticlockwise positive.
class Angle {
public:
  constexpr Angle() = default;
  static constexpr Angle fromRadians(double radians) { return Angle(radians); }
  static constexpr Angle fromDegrees(double degrees) { return Angle(degrees / degreesPerRadian); }

  [[nodiscard]] constexpr double radians() const { return radians_; }
  [[nodiscard]] constexpr double degrees() const { return radians_ * degreesPerRadian; }
  [[nodiscard]] Vec2 direction() const { return {std::cos(radians_), std::sin(radians_)}; }

  friend constexpr Angle operator+(Angle a, Angle b) { return Angle(a.radians_ + b.radians_); }
  friend constexpr Angle operator-(Angle a, Angle b) { return Angle(a.radians_ - b.radians_); }
  friend constexpr Angle operator*(Angle a, double factor) { return Angle(a.radians_ * factor); }
  constexpr auto operator<=>(const Angle&) const = default;

private:
  static constexpr double degreesPerRadian = 180 / std::numbers::pi;
  explicit constexpr Angle(double radians) : radians_(radians) {}
  double radians_ = 0;
};

inline constexpr Angle rightAngle = Angle::fromRadians(std::numbers::pi / 2);

/// In radians.
inline constexpr double oneDegree = std::numbers::pi / 180;

/// In (-180, 180] degrees. Adding zero keeps a negative zero from giving -180.
inline Angle heading(Vec2 vector) {
  return Angle::fromRadians(std::atan2(vector.y + 0.0, vector.x));
}

/// In [0, 180] degrees.
inline Angle angleBetween(Vec2 a, Vec2 b) {
  return Angle::fromRadians(std::atan2(std::abs(cross(a, b)), dot(a, b)));
}

/// The shorter way round from one direction to another, in [-180, 180] degrees.
inline Angle turn(Angle from, Angle to) {
  return Angle::fromRadians(std::remainder((to - from).radians(), 2 * std::numbers::pi));
}

/// How far apart two directions are, in [0, 180] degrees.
inline Angle apart(Angle a, Angle b) {
  return Angle::fromRadians(std::abs(turn(a, b).radians()));
}

}  // namespace locus
