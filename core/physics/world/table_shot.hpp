#pragma once

#include "core/physics/world/simulation.hpp"

namespace locus {

/// In seconds. A shot that still moves after this never rests, as with no rolling resistance.
inline constexpr double longestTableShot = 300;

/// All that happens on a table.
struct TableShot {
  std::vector<std::vector<TablePath>>
      paths;  ///< For each ball: one from the start, and one from each hit.
  std::vector<Hit> hits;
  std::vector<std::optional<std::size_t>> pockets;  ///< For each ball, the one that it ends in.
  std::optional<double> restTime;

  [[nodiscard]] const TablePath& pathAt(std::size_t ball, double time) const {
    return *(std::ranges::upper_bound(paths[ball].begin() + 1, paths[ball].end(), time, {},
                                      &TablePath::begins) -
             1);
  }
  [[nodiscard]] Motion at(std::size_t ball, double time) const {
    return pathAt(ball, time).at(time);
  }
  /// The ball's first hit on another ball; null if it has none.
  [[nodiscard]] const Hit* firstHitOf(std::size_t ball) const {
    const auto found = std::ranges::find_if(hits, [&](const Hit& hit) {
      return !isWall(hit.second) && (hit.first == ball || hit.second == ball);
    });
    return found == hits.end() ? nullptr : &*found;
  }
};

/// Runs a world that has a table until all is still, or for `duration`.
TableShot playOut(const World& world, double duration = longestTableShot);

}  // namespace locus
