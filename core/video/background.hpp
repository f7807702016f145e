#pragma once

#include <span>

#include "core/video/pixels.hpp"
#include "core/video/tuning.hpp"

namespace locus {

/// A frame, and what brings it into line with the background.
struct AlignedFrame {
  const Image* whole = nullptr;
  const Image* half = nullptr;
  Homography pose;  ///< From places in the background to places in the frame.
  Rgb gain{1, 1, 1};
  double time = 0;

  [[nodiscard]] bool shows(Vec2 place) const {
    return boundsOf(*whole).contains(place) && boundsOf(*whole).contains(pose(place));
  }
  [[nodiscard]] Rgb colourAt(Vec2 place) const {
    return locus::colourAt(*whole, pose(place)) * gain;
  }
};

/// A shadow is no part of a ball. But a coin that is only a little darker than the table looks like
/// one.
enum class Shadows : std::uint8_t { Discounted, Counted };

/// How unlike the table a colour is.
inline float contrastOf(Rgb seen, Rgb table, Shadows shadows) {
  if (shadows == Shadows::Counted) return 1.5F * (seen - table).size();
  const auto positivePart = [](float value) { return (value + abs(value)) / 2; };
  const float lit = table.brightness() + 8;
  const float darkening = positivePart(table.brightness() - seen.brightness());
  const float beyondShadow = positivePart(darkening - tracking::shadowDepth * lit);
  return 1.5F * (seen - table * (1 - darkening / lit)).size() + tracking::shadowWeight * darkening +
         beyondShadow;
}

/// The contrast of each pixel of a frame with the background, at half size.
struct Foreground {
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> contrasts;
  double threshold = 0;  ///< Above it, a pixel is of something on the table.

  [[nodiscard]] int at(int x, int y) const {
    return contrasts[static_cast<std::size_t>(y) * static_cast<std::size_t>(width) +
                     static_cast<std::size_t>(x)];
  }
};

/// The table without whatever moves on it, even if that rests in most of the frames.
class Background {
public:
  /// The background of `earlier` frames shows the table under a ball that has come to rest since.
  explicit Background(std::span<const AlignedFrame> frames,
                      const std::optional<AlignedFrame>& earlier = {});

  [[nodiscard]] const Image& whole() const { return whole_; }
  [[nodiscard]] const Image& half() const { return half_; }
  [[nodiscard]] Foreground foregroundOf(const AlignedFrame& frame) const;

private:
  Image whole_;
  Image half_;
  std::vector<std::uint8_t>
      slack_;  ///< The contrast that a slight shake makes at each pixel of `half_`.
};

}  // namespace locus
