#pragma once

#include <optional>
#include <vector>

#include "core/shot/sweep.hpp"

namespace locus {

/// A shot's error is the worse of its two directions, against the reference solution.
struct ConvergencePoint {
  double dt = 0;
  Angle error;  ///< The median over the shots.
  Angle worstError;
};

struct ConvergenceSeries {
  Integrator integrator;
  std::vector<ConvergencePoint> points;  ///< The step falls from one to the next.
  /// The least-squares slope of log error against log step, over the points above rounding.
  std::optional<double> order;
};

/// Error against step for each integrator, over up to 201 of the offsets. The order is taken from
/// the median, because one shot's error depends on where the grid meets the contact, and the worst
/// one's saturates near head-on. The steps start from the setup's `dt` if it has one. Refuses
/// rigid balls, and offsets that never scatter.
std::vector<ConvergenceSeries> converge(const Setup& setup, const EvenRange& offsets,
                                        Threads threads, const Progress& progress);

}  // namespace locus
