#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/picture/draw/theme.hpp"
#include "core/picture/picture.hpp"

namespace locus {

/// The colours of a GIF. A picture is a few inks smoothed into one background, so blends of each
/// ink with the background cover it, with no dithering to spoil the compression.
class Palette {
public:
  /// From the theme's inks and any others in `sample`. Has at most 255 colours, which leaves the
  /// encoder one for pixels that did not change.
  Palette(const Theme& theme, const Picture& sample);

  [[nodiscard]] const std::vector<Color>& colors() const { return colors_; }

  /// Fills `indices` with the nearest colour to each 0xXXRRGGBB pixel.
  void match(std::span<const std::uint32_t> pixels, std::vector<std::uint8_t>& indices);

private:
  std::uint8_t nearest(std::uint32_t rgb);

  std::vector<Color> colors_;
  std::vector<std::uint32_t> recent_;  ///< A cache: a pixel's colour above its index.
};

}  // namespace locus
