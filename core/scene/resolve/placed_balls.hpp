#pragma once

#include <map>
#include <span>

#include "core/physics/world/world.hpp"

namespace locus {

/// The balls that a crowd must keep clear of. All crowds of a scene share it, so placing one does
/// not cost more for the number that came before.
///
/// Balls are classed by size in factors of two. Each class has a grid of square cells, of which
/// only the occupied ones take memory, in a hash table.
class PlacedBalls {
public:
  explicit PlacedBalls(std::span<const Ball> balls = {}) { add(balls); }

  void add(std::span<const Ball> balls);
  [[nodiscard]] bool isFree(Vec2 centre, double radius) const;

private:
  static constexpr std::uint32_t none = 0xFFFF'FFFF;

  struct Entry {
    Vec2 centre;
    double radius = 0;
    std::uint32_t next = none;  ///< In its bucket.
  };

  struct SizeClass {
    double cell = 0;
    double largest = 0;  ///< Radius.
    std::vector<Entry> entries;
    std::vector<std::uint32_t> buckets;  ///< A power of two of them.

    [[nodiscard]] Vec2 cellOf(Vec2 point) const {
      return {std::floor(point.x / cell), std::floor(point.y / cell)};
    }
    [[nodiscard]] std::size_t bucketOf(Vec2 place) const;
    void link(std::uint32_t entry);
    [[nodiscard]] bool isFree(Vec2 centre, double radius) const;
  };

  std::map<int, SizeClass> classes_;  ///< By the binary exponent of the radius.
};

}  // namespace locus
