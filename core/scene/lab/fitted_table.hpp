#pragma once

#include "core/scene/lab/lab_results.hpp"
#include "core/scene/scene.hpp"
#include "core/tracks/fit/table_fit.hpp"

namespace locus {

struct FittedTable {
  TableFit fit;
  Scene scene;  ///< With the balls and the stroke of the first shot.
};

/// Fits the table that `settings` name to the runs of all the recordings.
FittedTable fitTableTo(const LabResults& results, const Settings& settings);

/// Refuses a scene that has no table.
World tableOf(const Scene& scene);

/// The run that holds a listed hit, with its stroke fitted on `table`.
RecordedShot runOnTable(const ListedShot& listed, const World& table);

}  // namespace locus
