#pragma once

#include <array>
#include <vector>

#include "core/tracks/read/track.hpp"

namespace locus {

/// A moment when two pucks came closest before drawing apart.
struct Approach {
  /// Where the hit could lie: the last time before it and the first after it that are free of it.
  std::vector<std::array<double, 2>> gaps;
  double noise = 0;  ///< Of one coordinate of one puck, around then.
  double span = 0;   ///< The time to close two contact distances.
};

/// In order of time.
std::vector<Approach> closeApproaches(const Track& first, const Track& second);

}  // namespace locus
