#pragma once

#include "core/base/error.hpp"
#include "core/physics/dot_spacing.hpp"
#include "core/scene/scene.hpp"

namespace locus {

/// A many-ball scene, validated and ready to run.
struct Experiment {
  World world;
  DotSpacing dots;
  double usualStep = 0;  ///< The time step if none is given; 0 for rigid balls.
};

/// Places the crowds, chooses the step, and refuses what cannot be run.
Experiment makeExperiment(const Scene& scene, Warnings& warnings);

}  // namespace locus
