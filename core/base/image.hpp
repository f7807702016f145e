#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace locus {

/// A photograph: rows from the top, with a byte each of red, green and blue for every pixel.
struct Image {
  Image() = default;
  Image(int columns, int rows) : width(columns), height(rows), bytes(placeOf(0, rows)) {}

  [[nodiscard]] std::size_t placeOf(int x, int y) const {
    return 3 * (static_cast<std::size_t>(y) * static_cast<std::size_t>(width) +
                static_cast<std::size_t>(x));
  }

  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> bytes;
};

}  // namespace locus
