#pragma once

#include "core/video/background.hpp"

namespace locus {

/// A round thing in one frame, in the background's pixels.
struct SeenDisc {
  Vec2 centre;
  double radius = 0;  ///< Across its narrowest, which blur does not widen.
  /// Its length is the fraction by which the disc looks longer than wide, and its direction is
  /// twice that of the long axis.
  Vec2 stretch = {};
  double roundness = 0;  ///< The fraction of its outline that fits an ellipse.

  [[nodiscard]] SeenDisc mapped(const Homography& map) const {
    return {map(centre), radius * sqrt(map.areaScale(centre)), stretch, roundness};
  }
};

/// The round things that are in the frame and not in the background, and have bare table all around
/// them, as no part of a hand has.
std::vector<SeenDisc> locateBalls(const AlignedFrame& frame, const Background& background);

/// The round things that are part of the background, and about as large as `ball`.
std::vector<SeenDisc> locateResting(const Background& background, const SeenDisc& ball);

}  // namespace locus
