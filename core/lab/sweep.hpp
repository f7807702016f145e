#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "core/base/parallel.hpp"
#include "core/base/progress.hpp"
#include "core/lab/flight.hpp"
#include "core/lab/shot.hpp"

namespace locus {

/// Evenly spaced offsets, both ends included.
struct Offsets {
  double from = 0;
  double to = 0;
  std::size_t count = 1;

  [[nodiscard]] double operator[](std::size_t index) const;

  /// The index of the offset closest to `offset`.
  [[nodiscard]] std::size_t nearest(double offset) const;

  /// The same range in no more than `most` offsets.
  [[nodiscard]] Offsets thinned(std::size_t most) const;
};

struct Sweep {
  Setup setup;
  Offsets offsets;
  Dotting dotting;
};

/// Simulates every shot and hands them over in order, a run at a time, so that memory does not
/// grow with their number.
void runSweep(const Setup& setup, const Offsets& offsets, Threads threads, const Progress& progress,
              const std::function<void(std::span<const Shot>)>& take);

/// The shots of a short sweep.
std::vector<Shot> allShots(const Setup& setup, const Offsets& offsets);

struct SweepSummary {
  std::size_t count = 0;
  std::optional<Angle> minSeparation;
  std::optional<Angle> maxSeparation;
};

SweepSummary summarise(const Setup& setup, const Offsets& offsets, Threads threads,
                       const Progress& progress);

}  // namespace locus
