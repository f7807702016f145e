#pragma once

#include "core/math/real.hpp"

namespace locus {

template <class Real>
struct Vector {
  Real x{};
  Real y{};

  friend constexpr Vector operator+(const Vector& a, const Vector& b) {
    return {a.x + b.x, a.y + b.y};
  }
  friend constexpr Vector operator-(const Vector& a, const Vector& b) {
    return {a.x - b.x, a.y - b.y};
  }
  friend constexpr Vector operator-(const Vector& a) { return {-a.x, -a.y}; }
  friend constexpr Vector operator*(const Vector& a, const Real& s) { return {a.x * s, a.y * s}; }
  friend constexpr Vector operator/(const Vector& a, const Real& s) { return {a.x / s, a.y / s}; }
  constexpr Vector& operator+=(const Vector& other) { return *this = *this + other; }
  constexpr Vector& operator-=(const Vector& other) { return *this = *this - other; }

  friend constexpr Real dot(const Vector& a, const Vector& b) { return a.x * b.x + a.y * b.y; }
  /// Positive when `b` lies anticlockwise of `a`.
  friend constexpr Real cross(const Vector& a, const Vector& b) { return a.x * b.y - a.y * b.x; }
  friend constexpr Real squaredLength(const Vector& a) { return dot(a, a); }
  friend Real length(const Vector& a) { return sqrt(dot(a, a)); }

  /// A quarter turn anticlockwise.
  friend constexpr Vector perpendicular(const Vector& a) { return {-a.y, a.x}; }
  /// `a` turned by the angle from +x to the unit vector `direction`.
  friend constexpr Vector turned(const Vector& a, const Vector& direction) {
    return direction * a.x + perpendicular(direction) * a.y;
  }
};

using Vec2 = Vector<double>;

constexpr bool operator==(Vec2 a, Vec2 b) {
  return a.x == b.x && a.y == b.y;
}

/// The direction of `a`, or +x if it has none.
inline Vec2 unit(Vec2 a) {
  const double size = length(a);
  return size > 0 ? a / size : Vec2{1, 0};
}

inline bool isFinite(Vec2 a) {
  return std::isfinite(a.x) && std::isfinite(a.y);
}

}  // namespace locus
