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
  if (toSource == Homography{} && (gain - Rgb{1, 1, 1}).size() == 0) return source;
  // Whole numbers are several times as quick here. Places are in 65,536ths of a pixel.
  const auto whole = [](double value) { return static_cast<std::int64_t>(value * 65536); };
  const std::array gains{whole(gain.red), whole(gain.green), whole(gain.blue)};
  const std::int64_t lastX = whole(source.width - 1) - 1;
  const std::int64_t lastY = whole(source.height - 1) - 1;
  const std::size_t below = source.placeOf(0, 1);
  Image image(source.width, source.height);
  std::uint8_t* out = image.bytes.data();
  for (int row = 0; row < image.height; ++row) {
    const Vec2 start = toSource({0.5, row + 0.5}) - Vec2{0.5, 0.5};
    const Vec2 step = toSource({1.5, row + 0.5}) - toSource({0.5, row + 0.5});
    const std::array line{whole(start.x), whole(start.y), whole(step.x), whole(step.y)};
    for (int column = 0; column < image.width; ++column) {
      const std::int64_t x = std::clamp<std::int64_t>(line[0] + column * line[2], 0, lastX);
      const std::int64_t y = std::clamp<std::int64_t>(line[1] + column * line[3], 0, lastY);
      const std::uint8_t* in =
          &source.bytes[source.placeOf(static_cast<int>(x / 65536), static_cast<int>(y / 65536))];
      const std::int64_t right = x / 256 % 256;
      const std::int64_t down = y / 256 % 256;
      for (const std::int64_t factor : gains) {
        const std::int64_t upper = in[0] * (256 - right) + in[3] * right;
        const std::int64_t lower = in[below] * (256 - right) + in[below + 3] * right;
        const std::int64_t level = (upper * (256 - down) + lower * down) * factor;
        *out++ =
            static_cast<std::uint8_t>(std::min<std::int64_t>((level / (1LL << 31) + 1) / 2, 255));
        ++in;
      }
    }
  }
  return image;
}

}  // namespace locus
