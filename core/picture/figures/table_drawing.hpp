#pragma once

#include "core/physics/world/world_run.hpp"
#include "core/picture/draw/page.hpp"
#include "core/picture/draw/scene_view.hpp"
#include "core/scene/resolve/table_sweep.hpp"

/// A table with cloth, its balls and their paths.
namespace locus {

struct RecordedShot;

inline bool hasBed(const World& world) {
  return world.table && world.table->bed;
}

/// The bed with its rails.
Rect outsideOf(const Rect& bed);
/// That of the game, unless the ball has its own.
Color colorOnCloth(const World& world, std::size_t ball);

/// Without a bed, only its pockets.
void drawTable(Canvas& canvas, SceneView& view, const Table& table);
/// Solid, with its number and a spot that turns with it.
void drawBallOnCloth(Canvas& canvas, SceneView& view, const WorldRun& run, std::size_t ball);

/// Where a ball goes between two times.
Path pathOf(const TableShot& shot, std::size_t ball, double from, double to);
/// For the striker's first hit: the ghost ball, the tangent line and the 30-degree line.
void drawAimLines(Canvas& canvas, SceneView& view, const World& world, const TableShot& shot,
                  std::size_t striker);

std::vector<LegendEntry> legendOf(const TableLoci& all);
/// Where the striker ends in each shot.
void drawRestingPlaces(Canvas& canvas, SceneView& view, const TableLoci& all);

/// The whole simulated shot, as lines over its recorded marks.
Picture predictionOnTable(const World& table, const RecordedShot& shot, const Appearance& look);

/// The stroke, and which balls drop. `loci` may be null.
std::string tableSentence(const WorldRun& run, const TableLoci* loci, const Units& units);

}  // namespace locus
