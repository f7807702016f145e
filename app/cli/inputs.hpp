#pragma once

#include "app/cli/command.hpp"
#include "core/lab/sweep.hpp"

namespace locus {

struct SweepJob {
  Settings settings;
  Sweep sweep;
  Threads threads;
};

/// The validated sweep that a table command is to run. Warnings are printed.
SweepJob sweepJob(const Arguments& arguments);

}  // namespace locus
