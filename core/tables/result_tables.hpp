// The tables that the commands, the window and the page all write.

#pragma once

#include "core/base/progress.hpp"
#include "core/physics/world/simulation.hpp"
#include "core/scene/resolve/experiment.hpp"
#include "core/shot/frame.hpp"
#include "core/shot/sweep.hpp"
#include "core/tables/table.hpp"

namespace locus {

/// The first column of a sweep that runs along something other than the offset.
inline Column columnOf(const Variation& variation) {
  constexpr int leastWidth = 10;
  return {variation.key, variation.key,
          std::max(leastWidth, static_cast<int>(variation.key.size()))};
}

/// What the window or the page shows of a sweep, and so must be in its table.
struct ShownShot {
  /// Gets a row in its place, if it is not one of the sweep's. The shots that it is compared with
  /// come last.
  std::optional<double> value;
  Frame frame = Frame::Lab;  ///< Any other adds columns for its angles.
};

/// Simulates the sweep, and writes one row for each shot.
void writeShots(TextSink& out, TableFormat format, const Sweep& sweep, const Record& head,
                Threads threads, const Progress& progress, ShownShot shown = {});

/// The points of the figure `cross-section`, as CSV.
void writeCrossSections(TextSink& out, const Sweep& sweep);

/// Runs the simulation, and writes every ball at every dot time, as CSV.
void writeTrajectories(TextSink& out, Simulation& simulation, const Experiment& experiment,
                       const TimeCallback& onTime);

inline Cell pocketCell(std::optional<std::size_t> pocket) {
  return pocket ? Cell(*pocket) : Cell();
}

/// A row for each of `values`.
void writeTableShots(TextSink& out, TableFormat format, const TableSweep& sweep,
                     const EvenRange& values, const Record& head, const Progress& progress);

}  // namespace locus
