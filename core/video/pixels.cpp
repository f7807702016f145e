#include "core/video/pixels.hpp"

#include <cstring>

namespace locus {

Image halved(const Image& image) {
  Image half(image.width / 2, image.height / 2);
  // The mean around every pixel of a row is quick in vector instructions, and every other one is
  // kept.
  std::vector<std::uint8_t> means(image.placeOf(image.width - 1, 0));
  for (int y = 0; y < half.height; ++y) {
    const std::uint8_t* upper = &image.bytes[image.placeOf(0, 2 * y)];
    const std::uint8_t* lower = &image.bytes[image.placeOf(0, 2 * y + 1)];
    std::uint8_t* mean = means.data();
    for (std::size_t i = 0, end = means.size(); i < end; ++i)
      mean[i] =
          static_cast<std::uint8_t>((upper[i] + upper[i + 3] + lower[i] + lower[i + 3] + 2) / 4);
    std::uint8_t* out = &half.bytes[half.placeOf(0, y)];
    for (int x = half.width; x > 0; --x, out += 3, mean += 6) std::memcpy(out, mean, 3);
  }
  return half;
}

Image shrunk(Image image, double pixels) {
  while (std::max(image.width, image.height) >= 2 * pixels &&
         std::min(image.width, image.height) >= 4)
    image = halved(image);
  return image;
}

Homography halved(const Homography& map) {
  return Homography::scaling({0.5, 0.5}).after(map).after(Homography::scaling({2, 2}));
}

Image resampled(const Image& source, const Homography& toSource, Rgb gain) {
  const bool isInPlace = toSource == Homography{};
  if (isInPlace && (gain - Rgb{1, 1, 1}).size() == 0) return source;
  Image image(source.width, source.height);
  forPixels(image, boundsOf(image), [&](int x, int y, Vec2 place) {
    setPixel(image, x, y,
             (isInPlace ? pixelAt(source, x, y) : colourAt(source, toSource(place))) * gain);
  });
  return image;
}

}  // namespace locus
