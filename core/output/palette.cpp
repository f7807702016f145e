#include "core/output/palette.hpp"

#include <algorithm>
#include <cmath>

namespace locus {
namespace {

constexpr std::size_t mostColors = 255;
constexpr std::size_t mostInks = 84;
constexpr std::size_t mostShades = 12;

Color blend(Color from, Color to, double fraction) {
  const auto mix = [&](double a, double b) {
    return static_cast<std::uint8_t>(std::lround(std::lerp(a, b, fraction)));
  };
  return {mix(from.red, to.red), mix(from.green, to.green), mix(from.blue, to.blue)};
}

int squaredDistance(Color a, Color b) {
  return square(a.red - b.red) + square(a.green - b.green) + square(a.blue - b.blue);
}

}  // namespace

Palette::Palette(const Theme& theme, const Picture& sample)
    : colors_{theme.background, theme.grid}, recent_(std::size_t{1} << 16U) {
  std::vector<Color> inks{theme.ink,    theme.muted,  theme.striker,
                          theme.target, theme.accent, theme.tool};
  for (const Layer& layer : sample.layers) {
    for (const Shape& shape : layer.shapes) {
      const Color ink =
          Color::hex(std::visit([](const auto& one) { return one.color.rgb(); }, shape));
      const auto alike = [&](Color other) { return squaredDistance(ink, other) < 200; };
      if (inks.size() < mostInks && std::ranges::none_of(inks, alike)) inks.push_back(ink);
    }
  }
  const std::size_t shades = std::min(mostShades, (mostColors - colors_.size()) / inks.size());
  for (const Color ink : inks) {
    for (std::size_t shade = 1; shade <= shades; ++shade) {
      colors_.push_back(
          blend(theme.background, ink, static_cast<double>(shade) / static_cast<double>(shades)));
    }
  }
  std::ranges::fill(recent_, theme.background.rgb() << 8U);
}

std::uint8_t Palette::nearest(std::uint32_t rgb) {
  std::uint32_t& entry = recent_[(rgb * 2654435761U) >> 16U];
  if (entry >> 8U != rgb) {
    const auto best = std::ranges::min_element(
        colors_, {}, [&](Color color) { return squaredDistance(color, Color::hex(rgb)); });
    entry = rgb << 8U | static_cast<std::uint32_t>(best - colors_.begin());
  }
  return static_cast<std::uint8_t>(entry);
}

void Palette::match(std::span<const std::uint32_t> pixels, std::vector<std::uint8_t>& indices) {
  indices.resize(pixels.size());
  auto index = indices.begin();
  for (auto run = pixels.begin(); run != pixels.end();) {
    const auto end =
        std::find_if(run, pixels.end(), [first = *run](auto pixel) { return pixel != first; });
    index = std::fill_n(index, end - run, nearest(*run & 0xFFFFFFU));
    run = end;
  }
}

}  // namespace locus
