#pragma once

#include <array>
#include <cstdint>
#include <set>
#include <string>
#include <string_view>

#include "core/math/rect.hpp"
#include "core/shot/frame.hpp"
#include "core/shot/sweep_results.hpp"

namespace locus {

struct Figure;  // A row of core/picture/figures/figure_table.hpp.

enum class ThemeName : std::uint8_t { Dark, Light };

constexpr auto choiceNames(ThemeName /*type*/) {
  return std::to_array<std::string_view>({"dark", "light"});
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

enum class Paper : std::uint8_t { A4, Letter };

constexpr auto choiceNames(Paper /*type*/) {
  return std::to_array<std::string_view>({"a4", "letter"});
}

/// A departure from a figure's own framing.
struct Camera {
  double zoom = 1;
  Vec2 pan;  ///< Of the view's centre, in the scene's units.
};

/// What can be left out of a figure. `Answer` is all that follows the hit, and `Caption` is the
/// line of settings under a figure.
enum class Part : std::uint8_t {
  Answer,
  Angles,
  Arrows,
  Caption,
  Dots,
  LineOfCentres,
  Names,
  Scale,
  Theory
};

constexpr auto choiceNames(Part /*type*/) {
  return std::to_array<std::string_view>({"answer", "angles", "arrows", "caption", "dots",
                                          "line-of-centres", "names", "scale", "theory"});
}

/// What figures call the two balls of a shot.
struct BallNames {
  std::string striker = "striker";
  std::string target = "target";

  bool operator==(const BallNames&) const = default;
};

/// A student's prediction of the directions after the hit.
struct Guess {
  std::optional<Angle> striker;
  std::optional<Angle> target;
};

/// Whether a figure shows what can be dragged in it.
enum class Handles : std::uint8_t { Hidden, Shown };

/// How results are shown. None of it changes them.
struct Appearance {
  const Figure* figure = nullptr;
  ImageSize size;
  ThemeName theme{};
  std::string title;
  Frame frame{};
  bool showCentre = false;
  Camera camera;
  std::string note;
  std::string question;
  std::string varied;  ///< For one shot of a variation, its value, as in "mass 2".
  Units units;
  BallNames names;
  std::set<Part> hidden;
  bool grid = false;
  Guess guess;
  double textSize = 1;  ///< A factor on the size of text and lines.
  Handles handles = Handles::Hidden;
  std::optional<Rect>
      framing;               ///< The part of the scene to show, while a drag holds the view still.
  double leastTextSize = 0;  ///< In pixels. Text that would have to be smaller is wrapped instead.
  Detail detail = Detail::Full;
  bool drawsPrompt = true;  ///< A page sets it as text of its own instead.

  [[nodiscard]] bool shows(Part part) const { return !hidden.contains(part); }
};

/// What the window or the page shows, from the simplest to the most complete.
enum class ScreenName : std::uint8_t { Aim, Sweep, Measure, Build };

constexpr auto choiceNames(ScreenName /*type*/) {
  return std::to_array<std::string_view>({"aim", "sweep", "measure", "build"});
}

}  // namespace locus
