#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/color.hpp"
#include "core/math/rect.hpp"
#include "core/physics/contact.hpp"
#include "core/physics/integrator.hpp"
#include "core/physics/motion.hpp"

namespace locus {

struct Ball {
  Motion start;
  double radius = 0;
  double mass = 1;
  bool fixed = false;
  std::optional<Color> color;
  /// Which of the theme's colours and dot shapes it has. Nothing: that of its number in the scene.
  std::optional<std::uint8_t> style;

  /// A fixed circle, like a wall, is a partner of zero inverse mass.
  [[nodiscard]] double inverseMass() const { return fixed ? 0 : 1 / mass; }
  bool operator==(const Ball&) const = default;
};

/// A theme has this many styles, after which they repeat.
inline constexpr std::size_t styleCount = 6;

inline std::uint8_t styleOf(const Ball& ball, std::size_t number) {
  return ball.style.value_or(number % styleCount);
}

/// Any number of balls, ready to simulate.
struct World {
  std::vector<Ball> balls;
  Vec2 gravity;
  std::optional<Rect> box;
  Material material;
  Integrator integrator = Verlet{};  ///< A fixed-step one. Rigid balls use neither it nor `dt`.
  double dt = 0;
};

/// A ball's index, or one of the four values from `firstWall` on.
using PartnerId = std::uint32_t;
inline constexpr PartnerId firstWall = 0xFFFF'FFF0;

struct Wall {
  std::string_view name;
  Vec2 normal;  ///< Into the box.

  /// From a point inside `box` to this side of it.
  [[nodiscard]] constexpr double distance(const Rect& box, Vec2 point) const {
    return dot(point - (normal.x + normal.y > 0 ? box.min : box.max), normal);
  }
};

inline constexpr std::array<Wall, 4> walls{
    {{"left", {1, 0}}, {"right", {-1, 0}}, {"bottom", {0, 1}}, {"top", {0, -1}}}};

constexpr bool isWall(PartnerId id) {
  return id >= firstWall;
}

constexpr const Wall& wallOf(PartnerId id) {
  return walls[id - firstWall];
}

/// Calls `visit(id, distance)` for each wall nearer than `reach` to a point.
template <class Visit>
void forWallsWithin(const std::optional<Rect>& box, Vec2 point, double reach, const Visit& visit) {
  if (!box) return;
  for (PartnerId id = firstWall; id < firstWall + walls.size(); ++id) {
    const double distance = wallOf(id).distance(*box, point);
    if (distance < reach) visit(id, distance);
  }
}

}  // namespace locus
