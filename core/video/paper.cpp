#include "core/video/paper.hpp"

#include "core/math/angle.hpp"
#include "core/math/quantile.hpp"
#include "core/video/tilt.hpp"

namespace locus {
namespace {

// A shape is the logarithm of the side from corner 1 to 2 over the next side.

/// A phone's focal length, in widths of its picture. Few lenses differ by more than the factor.
constexpr double usualFocalLength = 1;
constexpr double focalLengthFactor = 1.6;
/// The errors in a shape from corners that are a pixel or two out, and from discs with shadows.
constexpr double cornersError = 0.012;
constexpr double discsError = 0.04;

double shapeByCorners(const Homography& fromSquare, Vec2 size, double focalLength) {
  const auto sideLength = [&](std::size_t i) {
    const auto& m = fromSquare.m;
    const Vec2 across = (Vec2{m.at(i), m.at(3 + i)} - size / 2 * m.at(6 + i)) /
                        (focalLength * greater(size.x, size.y));
    return std::hypot(length(across), m.at(6 + i));
  };
  return std::log(sideLength(0) / sideLength(1));
}

/// The shape at which this disc would be round.
double shapeByDisc(const Homography& toSquare, const SeenDisc& disc) {
  const Vec2 along = (heading(disc.stretch) * 0.5).direction();
  const Vec2 longAxis =
      toSquare(disc.centre + along * (1 + length(disc.stretch))) - toSquare(disc.centre);
  const Vec2 shortAxis = toSquare(disc.centre + perpendicular(along)) - toSquare(disc.centre);
  return std::log(std::hypot(longAxis.y, shortAxis.y) / std::hypot(longAxis.x, shortAxis.x));
}

}  // namespace

std::optional<SeenRectangle> paperIn(const Footage& footage, std::span<const Trace* const> balls) {
  if (!footage.sheet || !isConvex(*footage.sheet)) return std::nullopt;
  const Homography toSquare =
      Homography::between(*footage.sheet, {{{0, 0}, {1, 0}, {1, 1}, {0, 1}}});
  const auto byCorners = [&](double factor) {
    return shapeByCorners(toSquare.inverse(), footage.size, usualFocalLength * factor);
  };
  const double doubt =
      cornersError + abs(byCorners(focalLengthFactor) - byCorners(1 / focalLengthFactor)) / 2;
  std::vector<double> byDiscs;
  for (const Trace* ball : balls) {
    for (const SeenDisc& disc : sharpDiscsOf(*ball)) byDiscs.push_back(shapeByDisc(toSquare, disc));
  }
  std::optional<SeenRectangle> best;
  double least = 3;  // Standard errors.
  // A tilt can make the long side look the shorter.
  for (const Vec2 size :
       {a4Sheet, letterSheet, {a4Sheet.y, a4Sheet.x}, {letterSheet.y, letterSheet.x}}) {
    const double shape = std::log(size.x / size.y);
    const double miss =
        std::hypot((byCorners(1) - shape) / doubt,
                   byDiscs.empty() ? 0 : (quantileOf(byDiscs, 0.5) - shape) / discsError);
    if (!(miss < least)) continue;
    least = miss;
    best = {*footage.sheet, size};
  }
  return best;
}

}  // namespace locus
