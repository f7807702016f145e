#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "core/base/parallel.hpp"
#include "core/base/progress.hpp"
#include "core/lab/dot_spacing.hpp"
#include "core/lab/shot.hpp"
#include "core/lab/trajectory.hpp"
#include "core/math/even_range.hpp"

namespace locus {

/// A range of shots that differ only in their offset, with the dots that each leaves.
struct Sweep {
  Setup setup;
  EvenRange offsets;
  DotSpacing dots;
};

/// What a sweep runs along: the offset, or any other number.
struct SweepAxis {
  Setup setup;
  EvenRange values;
  /// Gives the setup and the offset at one of the values. Empty if the values are offsets, and then
  /// the shots share `setup` and run side by side in vector lanes.
  std::function<std::pair<Setup, double>(double)> shotAt = {};
};

/// Simulates every shot and hands them over in order, a few at a time, so that memory does not
/// grow with their number.
void runSweep(const SweepAxis& axis, Threads threads, const Progress& progress,
              const std::function<void(std::span<const Shot>)>& take);

/// The shots of a short sweep.
std::vector<Shot> allShots(const Setup& setup, const EvenRange& offsets);

struct SweepSummary {
  std::size_t count = 0;
  std::optional<Angle> minSeparation;
  std::optional<Angle> maxSeparation;
};

SweepSummary summarise(const SweepAxis& axis, Threads threads, const Progress& progress);

}  // namespace locus
