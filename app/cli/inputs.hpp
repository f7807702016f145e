#pragma once

#include "app/cli/command.hpp"
#include "core/scene/scene.hpp"
#include "core/shot/sweep.hpp"

namespace locus {

/// The scene that the command line names, or else the classic sweep, with the flags laid over it.
Scene sceneFor(const Arguments& arguments);
/// The same for each of several scenes.
std::vector<Scene> scenesFor(const Arguments& arguments);

struct SweepJob {
  Settings settings;
  Sweep sweep;
  Threads threads;
};

/// The validated sweep that a table command is to run. Warnings are printed.
SweepJob sweepJob(const Arguments& arguments, const Scene& scene);

}  // namespace locus
