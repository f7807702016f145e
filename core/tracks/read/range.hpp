#pragma once

#include "core/math/quantile.hpp"

namespace locus {

/// The spread of `values`, without the few at each end that are put down to faults of the tracking.
inline double rangeOf(const std::vector<double>& values) {
  constexpr double faultyShare = 0.02;
  return quantileOf(values, 1 - faultyShare) - quantileOf(values, faultyShare);
}

}  // namespace locus
