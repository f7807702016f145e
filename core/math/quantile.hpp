#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

namespace locus {

/// The value that `share` of the values lie below, or 0 if there are none.
inline double quantileOf(std::vector<double> values, double share) {
  if (values.empty()) return 0;
  const auto at =
      values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size() - 1));
  std::nth_element(values.begin(), at, values.end());
  return *at;
}

}  // namespace locus
