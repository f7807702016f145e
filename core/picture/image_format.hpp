#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace locus {

/// What `export` writes: pictures, and input for LAMMPS.
enum class ImageFormat : std::uint8_t { Png, Svg, Pdf, Gif, Mp4, Html, Lmp };

constexpr auto choiceNames(ImageFormat /*type*/) {
  return std::to_array<std::string_view>({"png", "svg", "pdf", "gif", "mp4", "html", "lmp"});
}

constexpr bool isStill(ImageFormat format) {
  return format == ImageFormat::Png || format == ImageFormat::Svg || format == ImageFormat::Pdf;
}

}  // namespace locus
