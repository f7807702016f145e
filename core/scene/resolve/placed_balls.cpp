#include "core/scene/resolve/placed_balls.hpp"

#include <bit>

namespace locus {

// Cells that are neighbours along x get neighbouring buckets, which keeps a search in the cache.
std::size_t PlacedBalls::SizeClass::bucketOf(Vec2 place) const {
  static constexpr double farthest = 0x1p60;
  constexpr std::uint64_t goldenRatio =
      0x9E37'79B9'7F4A'7C15;  // Of 2^64, which spreads the rows evenly.
  const auto whole = [](double value) {
    return static_cast<std::uint64_t>(
        static_cast<std::int64_t>(std::clamp(value, -farthest, farthest)));
  };
  return static_cast<std::size_t>(((whole(place.y) * goldenRatio >> 32U) + whole(place.x)) &
                                  (buckets.size() - 1));
}

void PlacedBalls::SizeClass::link(std::uint32_t entry) {
  entries[entry].next = std::exchange(buckets[bucketOf(cellOf(entries[entry].centre))], entry);
}

void PlacedBalls::add(std::span<const Ball> balls) {
  for (const Ball& ball : balls) {
    const int exponent = std::ilogb(ball.radius);
    SizeClass& own = classes_[exponent];
    own.cell = std::ldexp(4, exponent);  // The greatest diameter in the class.
    own.largest = greater(own.largest, ball.radius);
    own.entries.push_back({ball.start.position, ball.radius});
    std::size_t unlinked = own.entries.size() - 1;
    if (2 * own.entries.size() > own.buckets.size()) {
      own.buckets.assign(std::bit_ceil(4 * own.entries.size()), none);
      unlinked = 0;
    }
    for (; unlinked < own.entries.size(); ++unlinked)
      own.link(static_cast<std::uint32_t>(unlinked));
  }
}

bool PlacedBalls::SizeClass::isFree(Vec2 centre, double radius) const {
  const auto isClear = [&](const Entry& other) {
    return squaredLength(other.centre - centre) >= square(other.radius + radius);
  };
  const Rect bounds = Rect::around(centre, radius + largest);
  const Vec2 low = cellOf(bounds.min);
  const Vec2 cells = cellOf(bounds.max) - low + Vec2{1, 1};
  if (cells.x * cells.y > static_cast<double>(entries.size()))
    return std::ranges::all_of(entries, isClear);
  for (int row = 0; row < static_cast<int>(cells.y); ++row) {
    for (int column = 0; column < static_cast<int>(cells.x); ++column) {
      const Vec2 place = low + Vec2{static_cast<double>(column), static_cast<double>(row)};
      for (std::uint32_t at = buckets[bucketOf(place)]; at != none; at = entries[at].next) {
        if (!isClear(entries[at])) return false;
      }
    }
  }
  return true;
}

bool PlacedBalls::isFree(Vec2 centre, double radius) const {
  // The largest balls first, since they are the likeliest to be in the way.
  return std::all_of(classes_.rbegin(), classes_.rend(),
                     [&](const auto& entry) { return entry.second.isFree(centre, radius); });
}

}  // namespace locus
