#pragma once

#include <span>

#include "core/tracks/perspective.hpp"
#include "core/video/footage.hpp"

namespace locus {

/// How the camera leant, as far as the balls' sizes and shapes and a rectangle in view show it.
struct CameraView {
  double tiltDegrees = 0;  ///< It is 0 unless the footage clearly shows a tilt.
  Homography fromAbove;    ///< From the steady picture to what a level camera would have seen.
  /// Maps of the steady picture. The changes that they make add in squares to a standard error.
  std::vector<Homography> errors = {};
  std::optional<SeenRectangle> paper = {};  ///< If the rectangle has the shape of A4 or Letter.
};

CameraView fitCamera(const Footage& footage, std::span<const Trace* const> balls,
                     const std::optional<std::array<Vec2, 4>>& sheet);

/// As --corners takes them.
std::string cornersText(const std::array<Vec2, 4>& corners);

}  // namespace locus
