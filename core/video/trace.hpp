#pragma once

#include <vector>

#include "core/base/ranges.hpp"
#include "core/math/quantile.hpp"
#include "core/video/locate.hpp"

namespace locus {

struct Sighting {
  double time = 0;
  SeenDisc disc;
};

/// One thing, followed from frame to frame.
struct Trace {
  std::vector<Sighting> sightings;
  std::vector<double> doubts = {};  ///< The times at which it could as well have been another.

  [[nodiscard]] double typicalRadius() const {
    std::vector<double> radii =
        transformed(sightings, [](const Sighting& sighting) { return sighting.disc.radius; });
    return quantileOf(radii, 0.5);
  }
};

}  // namespace locus
