#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/color.hpp"
#include "core/base/shared.hpp"
#include "core/math/rect.hpp"
#include "core/physics/contact.hpp"
#include "core/physics/integrator.hpp"
#include "core/physics/motion.hpp"
#include "core/physics/world/table.hpp"
#include "core/physics/world/walls.hpp"

namespace locus {

/// What a ball may have of its own, in place of the scene's value.
struct OwnProperties {
  std::optional<double> inertia;
  std::optional<double> restitution;
  std::optional<double> friction;
  std::optional<double>
      roll;          ///< On cloth, its forward spin at the start as a fraction of rolling.
  std::string name;  ///< Empty if it has none.

  bool operator==(const OwnProperties&) const = default;
};

struct Ball {
  Motion start;
  double radius = 0;
  double mass = 1;
  bool fixed = false;
  std::optional<Color> color;
  /// Which of the theme's colours and dot shapes it has. Nothing: that of its number in the scene.
  std::optional<std::uint8_t> style;
  Shared<OwnProperties> own;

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
  Walls walls;
  Material material;
  Integrator integrator = Verlet{};  ///< A fixed-step one. Rigid balls use neither it nor `dt`.
  double dt = 0;
  double inertia = discInertia;  ///< The moment of inertia over mass x radius^2.

  bool allowUnstable =
      false;  ///< Whether the run goes on when it blows up, or a ball passes through another.
  std::optional<Table> table = {};  ///< Only for rigid balls with no gravity in their plane.

  /// The table's bed, or else the box.
  [[nodiscard]] std::optional<Rect> room() const {
    return table && table->bed ? table->bed : walls.box;
  }

  [[nodiscard]] double inertiaOf(const Ball& ball) const {
    return ball.own->inertia.value_or(inertia);
  }
  [[nodiscard]] double restitutionOf(const Ball& ball) const {
    return ball.own->restitution.value_or(material.restitution());
  }
  [[nodiscard]] double frictionOf(const Ball& ball) const {
    return ball.own->friction.value_or(material.friction().coefficient);
  }

  /// Each of these looks at every ball.
  [[nodiscard]] bool hasFriction() const {
    return std::ranges::any_of(balls, [&](const Ball& ball) { return frictionOf(ball) > 0; }) ||
           walls.any([&](PartnerId wall) { return walls.frictionOf(wall) > 0; }) ||
           (table && table->frictionCurve);
  }
  [[nodiscard]] double leastRestitution() const {
    double least = 1;
    for (const Ball& ball : balls) least = lesser(least, restitutionOf(ball));
    return least;
  }
  [[nodiscard]] bool keepsEnergy() const {
    return leastRestitution() == 1 && !hasFriction() && !table &&
           !walls.any([&](PartnerId wall) { return walls.restitutionOf(wall).value_or(1) < 1; });
  }
  [[nodiscard]] bool hasSpin() const {
    return hasFriction() || (table && table->cloth > 0) ||
           std::ranges::any_of(balls, [](const Ball& ball) { return ball.start.spin != 0; });
  }
};

}  // namespace locus
