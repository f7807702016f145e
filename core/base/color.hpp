#pragma once

#include <cstdint>

namespace locus {

/// sRGB, with straight (not premultiplied) alpha.
struct Color {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;
  std::uint8_t alpha = 255;

  /// From 0xRRGGBB.
  static constexpr Color hex(std::uint32_t rgb) {
    return {static_cast<std::uint8_t>(rgb >> 16U), static_cast<std::uint8_t>(rgb >> 8U),
            static_cast<std::uint8_t>(rgb)};
  }

  [[nodiscard]] constexpr std::uint32_t rgb() const {
    return std::uint32_t{red} << 16U | std::uint32_t{green} << 8U | blue;
  }

  [[nodiscard]] constexpr Color faded(double opacity) const {
    return {red, green, blue, static_cast<std::uint8_t>(alpha * opacity)};
  }

  bool operator==(const Color&) const = default;
};

}  // namespace locus
