#pragma once

#include <optional>

#include "core/physics/world/world_run.hpp"
#include "core/picture/figures/figure_table.hpp"
#include "core/picture/picture.hpp"

namespace locus {

struct TableLoci;

/// What an editor, or a sweep, adds to the picture of a world.
struct EditorOverlay {
  std::optional<std::size_t> selected;
  std::optional<Rect> framing;  ///< Held still while a ball is dragged.
  double arrowTime = 0;         ///< Velocity arrows show this much flight; 0 for none.
  std::optional<std::size_t> selectedWall = {};
  std::shared_ptr<const TableLoci> loci = {};  ///< Null unless it is a sweep on a table.
};

/// The part of the scene that is shown: the box, or else all that has happened so far. The tenth of
/// the balls that have gone farthest may leave it, so that one stray does not shrink the rest.
Rect framingOf(const WorldRun& run);

/// A ball of this speed or less is at rest, but for rounding.
double restingSpeedOf(const WorldRun& run);

/// An arrow time that gives the fastest ball an arrow of an eighth of the picture.
double arrowTimeFor(const WorldRun& run);

/// The figure that `look` names, at the run's present time.
Picture drawWorld(const WorldRun& run, const Appearance& look, const EditorOverlay& overlay = {});

}  // namespace locus
