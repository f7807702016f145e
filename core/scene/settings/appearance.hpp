#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "core/lab/sweep_results.hpp"
#include "core/math/rect.hpp"

namespace locus {

/// A many-ball scene has `Shot`, for its loci, and `Energy`; recordings have `Shot`, `Angles` and
/// `Fit`; a sweep has the first six.
enum class Figure : std::uint8_t { Shot, Fan, Angles, Velocities, Force, Convergence, Energy, Fit };
enum class ThemeName : std::uint8_t { Dark, Light };
enum class Frame : std::uint8_t { Lab, CentreOfMass };

constexpr auto choiceNames(Figure /*type*/) {
  return std::to_array<std::string_view>(
      {"shot", "fan", "angles", "velocities", "force", "convergence", "energy", "fit"});
}

constexpr auto choiceNames(ThemeName /*type*/) {
  return std::to_array<std::string_view>({"dark", "light"});
}

constexpr auto choiceNames(Frame /*type*/) {
  return std::to_array<std::string_view>({"lab", "centre-of-mass"});
}

/// In pixels; points in a PDF.
struct ImageSize {
  int width = 0;
  int height = 0;

  [[nodiscard]] constexpr Rect bounds() const {
    return {{}, {static_cast<double>(width), static_cast<double>(height)}};
  }
  bool operator==(const ImageSize&) const = default;
};

/// A departure from a figure's own framing.
struct Camera {
  double zoom = 1;
  Vec2 pan;  ///< Of the view's centre, in the scene's units.
};

enum class Caption : std::uint8_t { Shown, Hidden };

/// How results are shown. None of it changes them.
struct Appearance {
  Figure figure{};
  ImageSize size;
  ThemeName theme{};
  std::string title;
  Frame frame{};
  bool showCentre = false;
  Camera camera;
  Caption caption = Caption::Shown;  ///< The line of settings under a figure.
  double leastTextSize = 0;  ///< In pixels. Text that would have to be smaller is wrapped instead.
  Detail detail = Detail::Full;
};

}  // namespace locus
