#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>

namespace locus {

/// Evenly spaced values, with both ends included.
struct EvenRange {
  double from = 0;
  double to = 0;
  std::size_t count = 1;

  [[nodiscard]] double operator[](std::size_t index) const {
    if (index == 0) return from;
    if (index + 1 == count) return to;
    // Weighting both ends keeps a symmetric range symmetric. What is zero but for rounding is zero.
    const auto last = static_cast<double>(count - 1);
    const auto taken = static_cast<double>(index);
    const double sum = from * (last - taken) + to * taken;
    return std::abs(sum) < 1e-15 * std::abs(to * taken) ? 0 : sum / last;
  }

  /// The index of the value that is closest to `value`.
  [[nodiscard]] std::size_t nearest(double value) const {
    if (from == to) return 0;
    const double fraction = std::clamp((value - from) / (to - from), 0.0, 1.0);
    return static_cast<std::size_t>(std::lround(fraction * static_cast<double>(count - 1)));
  }

  /// The same range in no more than `most` values.
  [[nodiscard]] EvenRange thinned(std::size_t most) const {
    return {from, to, std::min(count, most)};
  }
};

}  // namespace locus
