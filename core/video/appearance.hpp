#pragma once

#include <array>
#include <functional>
#include <optional>

#include "core/video/background.hpp"

namespace locus {

/// How a ball looks. It is the same all round, so that a ball may spin, but its shadow is not.
struct BallLooks {
  double radius = 0;
  std::array<Rgb, 5> rings = {};  ///< Of equal width, from the centre outwards.
  double shadow = 0;              ///< The fraction by which the table darkens around it.
  Vec2 shadowSide = {};           ///< The further darkening in this direction.
};

/// A ball in one frame, in the background's pixels.
struct ImageOfBall {
  BallLooks looks;
  Vec2 centre;       ///< In the middle of the exposure.
  Vec2 streak = {};  ///< How far it moves during the exposure.
};

/// One frame, with the bare table and the balls whose places in it are known.
struct TableView {
  const AlignedFrame* frame = nullptr;
  const Image* table = nullptr;
  std::vector<ImageOfBall> others = {};
};

/// Moves `looks` by `share` of the way towards what is seen around `centre`.
BallLooks learnt(BallLooks looks, const TableView& view, Vec2 centre, double share);

struct Match {
  Vec2 centre;
  /// 1 if the ball explains the pixels exactly, and about 0 or less if the table does as well.
  double quality = -infinity;
};

/// The place within `range` of the expected one at which the ball best explains the frame. Each
/// place loses `handicap(place)` of its quality. It is right to a tenth of the radius.
Match search(const ImageOfBall& expected, const TableView& view, double range,
             const std::function<double(Vec2)>& handicap);

/// The same close by, to a hundredth of the radius. Its quality is the misfit that the ball
/// removes, which compares only fits of one ball in one frame.
Match refine(const ImageOfBall& rough, const TableView& view);

}  // namespace locus
