#pragma once

#include <span>

#include "core/physics/world/stroke.hpp"
#include "core/physics/world/table_shot.hpp"
#include "core/tracks/recording.hpp"

namespace locus {

/// One run of a recording on a table, in metres, with times from the striker's first mark in
/// motion.
struct RecordedShot {
  std::string name;
  std::vector<std::vector<TrackPoint>> marks;  ///< For each ball, the striker first.
  Stroke stroke = {};                          ///< As last fitted.
};

/// The runs in which a ball moves. Refuses marks that lie off the bed.
std::vector<RecordedShot> shotsOnTable(const Recording& recording, const std::string& file,
                                       const World& table);

/// `table` with the shot's balls, which are like its own first, and the shot's stroke.
World worldOf(const World& table, const RecordedShot& shot);

/// Finds the stroke, with its unseen spin, from the marks up to time `until`.
void fitStroke(const World& table, RecordedShot& shot, double until = infinity);

/// As scene files name them.
inline constexpr std::array<std::string_view, 4> tableKeys{
    "cloth", "rolling_resistance", "cushion_restitution", "cushion_friction"};

struct TableFit {
  World table;
  std::array<double, tableKeys.size()> values{};
  std::vector<RecordedShot> fitted = {};
  /// For each of the other shots, whose stroke is fitted only up to the first cushion: the
  /// distances in metres from the striker's marks to its prediction, after one, two and three
  /// cushions.
  std::array<std::vector<double>, 3> misses = {};
};

/// Fits the cloth and the cushions to every second shot, starting from `table`'s, and tests on the
/// rest.
TableFit fitTable(const World& table, std::span<const RecordedShot> shots);

}  // namespace locus
