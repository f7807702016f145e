#include "core/video/pixels.hpp"

namespace locus {

Image halved(const Image& image) {
  Image half(image.width / 2, image.height / 2);
  std::vector<std::uint16_t> sums(image.placeOf(0, 1));
  for (int y = 0; y < half.height; ++y) {
    const std::uint8_t* upper = &image.bytes[image.placeOf(0, 2 * y)];
    std::transform(upper, upper + sums.size(), upper + sums.size(), sums.begin(),
                   std::plus<std::uint16_t>());
    std::uint8_t* out = &half.bytes[half.placeOf(0, y)];
    for (const std::uint16_t* in = sums.data(); in + 6 <= sums.data() + sums.size(); in += 6) {
      for (int colour = 0; colour < 3; ++colour)
        *out++ = static_cast<std::uint8_t>((in[colour] + in[colour + 3] + 2) / 4);
    }
  }
  return half;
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
