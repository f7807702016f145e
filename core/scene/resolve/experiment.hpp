#pragma once

#include "core/base/error.hpp"
#include "core/physics/dot_spacing.hpp"
#include "core/scene/resolve/table_sweep.hpp"

namespace locus {

/// A many-ball scene, validated and ready to run.
struct Experiment {
  World world;
  DotSpacing dots;
  double usualStep = 0;                  ///< The time step if none is given; 0 for rigid balls.
  std::optional<TableSweep> sweep = {};  ///< If there is one, `world` holds its selected shot.
};

/// Places the crowds, chooses the step, and refuses what cannot be run.
Experiment makeExperiment(const Scene& scene, Warnings& warnings);

}  // namespace locus
