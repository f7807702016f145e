#pragma once

#include <algorithm>

#include "core/base/image.hpp"
#include "core/math/homography.hpp"
#include "core/math/rect.hpp"

namespace locus {

// Places in an image are in pixels from its top left corner, so the first pixel's centre is (0.5,
// 0.5).

/// Each from 0 to 255.
struct Rgb {
  float red = 0;
  float green = 0;
  float blue = 0;

  friend Rgb operator+(Rgb a, Rgb b) { return {a.red + b.red, a.green + b.green, a.blue + b.blue}; }
  friend Rgb operator-(Rgb a, Rgb b) { return {a.red - b.red, a.green - b.green, a.blue - b.blue}; }
  friend Rgb operator*(Rgb a, float f) { return {a.red * f, a.green * f, a.blue * f}; }
  friend Rgb operator*(Rgb a, Rgb b) { return {a.red * b.red, a.green * b.green, a.blue * b.blue}; }

  [[nodiscard]] float brightness() const { return (red + 2 * green + blue) / 4; }
  /// The mean size of the three, for a difference between colours.
  [[nodiscard]] float size() const { return (abs(red) + abs(green) + abs(blue)) * (1.0F / 3); }
};

inline Rgb mixed(Rgb from, Rgb to, double share) {
  return from + (to - from) * static_cast<float>(share);
}

inline Rect boundsOf(const Image& image) {
  return {{}, {1.0 * image.width, 1.0 * image.height}};
}

inline Rgb rgbAt(const std::uint8_t* bytes) {
  return {static_cast<float>(bytes[0]), static_cast<float>(bytes[1]), static_cast<float>(bytes[2])};
}

inline Rgb pixelAt(const Image& image, int x, int y) {
  return rgbAt(&image.bytes[image.placeOf(x, y)]);
}

inline void setPixel(Image& image, int x, int y, Rgb colour) {
  std::uint8_t* bytes = &image.bytes[image.placeOf(x, y)];
  for (const float level : {colour.red, colour.green, colour.blue})
    *bytes++ = static_cast<std::uint8_t>(std::clamp(level + 0.5F, 0.0F, 255.0F));
}

/// Interpolated between the four nearest pixels. Beyond the edge it is the colour at the edge.
inline Rgb colourAt(const Image& image, Vec2 place) {
  const Vec2 at =
      Rect{{}, {image.width - 1.001, image.height - 1.001}}.clamp(place - Vec2{0.5, 0.5});
  const int x = static_cast<int>(at.x);
  const int y = static_cast<int>(at.y);
  return mixed(mixed(pixelAt(image, x, y), pixelAt(image, x + 1, y), at.x - x),
               mixed(pixelAt(image, x, y + 1), pixelAt(image, x + 1, y + 1), at.x - x), at.y - y);
}

/// Calls `visit(x, y, centre)` for each pixel of the image that `area` touches.
void forPixels(const Image& image, const Rect& area, const auto& visit) {
  const Vec2 from = boundsOf(image).clamp(area.min);
  const Vec2 to = boundsOf(image).clamp(area.max);
  for (int y = static_cast<int>(from.y); y < to.y; ++y) {
    for (int x = static_cast<int>(from.x); x < to.x; ++x) visit(x, y, Vec2{x + 0.5, y + 0.5});
  }
}

/// Half as wide and half as high.
Image halved(const Image& image);

/// Halved until its longer side is under twice `pixels`.
Image shrunk(Image image, double pixels);

/// The same map for images of half the size.
Homography halved(const Homography& map);

/// The image in which each place has the colour that `source` has at `toSource(place)`, times
/// `gain`. The map must be affine.
Image resampled(const Image& source, const Homography& toSource, Rgb gain);

}  // namespace locus
