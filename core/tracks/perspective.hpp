#pragma once

#include <array>

#include "core/tracks/recording.hpp"

namespace locus {

/// In metres.
inline constexpr Vec2 a4Sheet{0.297, 0.21};
inline constexpr Vec2 letterSheet{0.2794, 0.2159};

/// A rectangle on the table, as a camera saw it.
struct SeenRectangle {
  std::array<Vec2, 4> corners;  ///< Clockwise from the top left, in the file's own axes.
  Vec2 size;                    ///< In metres. The first two corners span x.
};

/// Whether they bound a convex shape, as the corners of a rectangle do from any side.
bool isConvex(const std::array<Vec2, 4>& corners);

/// With every position and radius taken through `map`.
Recording mapped(Recording recording, const Homography& map);

/// The recording as seen from straight above, in metres from the last corner.
Recording withoutPerspective(Recording recording, const SeenRectangle& rectangle);

}  // namespace locus
