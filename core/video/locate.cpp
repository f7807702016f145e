#include "core/video/locate.hpp"

#include "core/math/angle.hpp"
#include "core/math/quantile.hpp"
#include "core/video/outline.hpp"

namespace locus {
namespace {

/// The sum over any square of the foreground, from a table of the sums from its corner.
class SquareSums {
public:
  /// A strong contrast counts no more than a plain one, so that a pattern on a ball is no blob.
  explicit SquareSums(const Foreground& foreground)
      : width_(foreground.width), height_(foreground.height), sums_(placeOf(0, height_ + 1)) {
    const int least = static_cast<int>(foreground.threshold / 2);
    for (int y = 0; y < height_; ++y) {
      int row = 0;
      for (int x = 0; x < width_; ++x) {
        row += std::clamp(foreground.at(x, y) - least, 0, 4 * least);
        sums_[placeOf(x + 1, y + 1)] = sums_[placeOf(x + 1, y)] + row;
      }
    }
    full_ = 4 * least;
  }

  /// In pixels of full contrast, for the square that reaches `reach` pixels from this one.
  [[nodiscard]] double around(int x, int y, int reach) const {
    const int left = std::max(x - reach, 0);
    const int right = std::min(x + reach + 1, width_);
    const int top = std::max(y - reach, 0);
    const int bottom = std::min(y + reach + 1, height_);
    return (sums_[placeOf(right, bottom)] - sums_[placeOf(left, bottom)] -
            sums_[placeOf(right, top)] + sums_[placeOf(left, top)]) /
           full_;
  }

private:
  [[nodiscard]] std::size_t placeOf(int x, int y) const {
    return static_cast<std::size_t>(y) * static_cast<std::size_t>(width_ + 1) +
           static_cast<std::size_t>(x);
  }

  int width_;
  int height_;
  std::vector<int> sums_;
  double full_ = 1;
};

/// Squares of every size that are full inside and empty around, the plainest first. Their roundness
/// is that difference.
std::vector<SeenDisc> blobsOf(const Foreground& foreground) {
  constexpr double leastDifference = 0.25;
  if (std::ranges::max(foreground.contrasts) < foreground.threshold) return {};
  const SquareSums sums(foreground);
  std::vector<SeenDisc> blobs;
  for (int reach = 2; 8 * reach < std::min(foreground.width, foreground.height) * 3 / 2;
       reach += 1 + reach / 4) {
    const int stride = (reach + 2) / 2;
    const double area = square(2 * reach + 1.0);
    const double ring = square(4 * reach + 3.0) - area;
    for (int y = 0; y < foreground.height; y += stride) {
      for (int x = 0; x < foreground.width; x += stride) {
        if (2 * foreground.at(x, y) < foreground.threshold) continue;
        const double inside = sums.around(x, y, reach);
        const double difference =
            inside / area - (sums.around(x, y, 2 * reach + 1) - inside) / ring;
        // A disc has the area of a square whose side is 1.77 radii, and these pixels are two wide.
        if (difference > leastDifference)
          blobs.push_back({{2 * x + 1.0, 2 * y + 1.0}, 2 * sqrt(area) / 1.77, {}, difference});
      }
    }
  }
  std::ranges::stable_sort(blobs, std::greater(), &SeenDisc::roundness);
  return blobs;
}

/// Whether the disc is unlike the table, and all around it is not. In the background, a ball that
/// has since left would pass too, but there the edge is in the background and not in the frame.
/// A ring of light around a ball is hollow, and does not pass.
bool standsAlone(const SeenDisc& disc, const AlignedFrame& frame, const Image& table) {
  constexpr int rays = 32;
  std::vector<double> middle;
  std::vector<double> inside;
  std::vector<double> outside;
  double edge = 0;
  for (int ray = 0; ray < rays; ++ray) {
    const Vec2 out = Angle::fromDegrees(360.0 * ray / rays).direction() * disc.radius;
    const Vec2 inner = disc.centre + out * 0.7;
    const Vec2 outer = disc.centre + out * (1.5 + length(disc.stretch));
    const auto contrastAt = [&](Vec2 place, Shadows shadows) {
      return contrastOf(frame.colourAt(place), colourAt(table, place), shadows);
    };
    middle.push_back(contrastAt(disc.centre + out * 0.3, Shadows::Counted));
    inside.push_back(contrastAt(inner, Shadows::Counted));
    outside.push_back(contrastAt(outer, Shadows::Discounted));
    edge += (frame.colourAt(inner) - frame.colourAt(outer)).size() -
            (colourAt(table, inner) - colourAt(table, outer)).size() / 2;
  }
  return edge > 0 && greater(2 * quantileOf(outside, 0.93), quantileOf(middle, 0.5) / 3) <
                         quantileOf(inside, 0.5);
}

}  // namespace

std::vector<SeenDisc> locateBalls(const AlignedFrame& frame, const Background& background) {
  const Foreground foreground = background.foregroundOf(frame);
  std::vector<SeenDisc> tried;
  std::vector<SeenDisc> found;
  for (const SeenDisc& blob : blobsOf(foreground)) {
    const auto isLike = [&](const SeenDisc& other) {
      return length(other.centre - blob.centre) < other.radius && blob.radius < 2 * other.radius;
    };
    if (std::ranges::any_of(tried, isLike) || std::ranges::any_of(found, isLike)) continue;
    tried.push_back(blob);
    for (const Shadows shadows : {Shadows::Discounted, Shadows::Counted}) {
      const std::optional<SeenDisc> disc = fitOutline(blob, frame, background.whole(), shadows);
      if (disc && disc->roundness >= tracking::ballRoundness &&
          standsAlone(*disc, frame, background.whole())) {
        found.push_back(*disc);
        break;
      }
    }
    if (tried.size() == tracking::mostBlobs) break;
  }
  // Of two that overlap, the larger is the ball, unless the smaller is much rounder.
  std::ranges::stable_sort(found, std::greater(), [](const SeenDisc& disc) {
    return square(square(disc.roundness)) * disc.radius;
  });
  std::vector<SeenDisc> discs;
  for (const SeenDisc& disc : found) {
    const auto overlaps = [&](const SeenDisc& other) {
      return length(other.centre - disc.centre) < greater(other.radius, disc.radius);
    };
    if (std::ranges::none_of(discs, overlaps)) discs.push_back(disc);
  }
  return discs;
}

std::vector<SeenDisc> locateResting(const Background& background, const SeenDisc& ball) {
  // Shifted copies of the background show the table around each thing, as later frames do for one
  // that moves.
  std::vector<AlignedFrame> copies;
  for (const Vec2 shift : {Vec2{-4, 0}, {4, 0}, {-2, 3}, {2, 3}, {-2, -3}, {2, -3}, {0, 0}})
    copies.push_back({&background.whole(), &background.half(),
                      Homography::scaling({1, 1}, shift * ball.radius)});
  const Background bare(copies);
  std::vector<SeenDisc> discs = locateBalls(copies.back(), bare);
  std::erase_if(discs, [&](const SeenDisc& disc) {
    return length(disc.stretch) > tracking::ballStretch ||
           abs(std::log2(disc.radius / ball.radius)) > 0.6;
  });
  return discs;
}

}  // namespace locus
