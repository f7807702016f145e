#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

namespace locus {

/// The times at which balls leave dots: from time 0 to the duration, one in each interval.
struct DotSpacing {
  double duration = 0;
  double interval = 0;

  [[nodiscard]] double count() const {
    constexpr double rounding = 1e-12;  // So that a dot at the very end is not lost.
    return std::floor(duration / interval * (1 + rounding)) + 1;
  }
  [[nodiscard]] double time(std::size_t dot) const {
    return std::min(static_cast<double>(dot) * interval, duration);
  }

  [[nodiscard]] std::vector<double> times() const {
    std::vector<double> all(static_cast<std::size_t>(count()));
    for (std::size_t dot = 0; dot < all.size(); ++dot) all[dot] = time(dot);
    return all;
  }

  /// The same, followed by the duration itself.
  [[nodiscard]] std::vector<double> timesWithEnd() const {
    std::vector<double> all = times();
    all.push_back(duration);
    return all;
  }
};

}  // namespace locus
