#pragma once

#include "core/picture/draw/canvas.hpp"
#include "core/picture/metadata.hpp"

namespace locus {

inline constexpr double pointsPerCentimetre = 72 / 2.54;

/// Pages on white paper. One pixel of each picture is a point, which is 1/72 of an inch.
struct Printout {
  std::vector<Picture> pages;
  Metadata metadata;
};

/// Writes one page from the top down. Lengths are points.
class PrintedPage {
public:
  static constexpr double margin = 34;  ///< At the top and the bottom.
  static constexpr double bodySize = 10;
  static constexpr double headingSize = 15;
  static constexpr double lineSpacing = 1.35;
  static constexpr Color black = Color::hex(0);
  static constexpr Color grey = Color::hex(0x777777);

  PrintedPage(Paper paper, double textWidth)
      : canvas(Appearance{.size = paper == Paper::A4 ? ImageSize{595, 842} : ImageSize{612, 792},
                          .theme = ThemeName::Light}),
        width(textWidth),
        left((canvas.bounds().width() - width) / 2) {}

  [[nodiscard]] TextStyle style(double points, Color color = black) const {
    return {color, points / canvas.px(1)};
  }
  [[nodiscard]] std::vector<std::string> linesOf(const std::string& words,
                                                 double points = bodySize) const {
    constexpr std::size_t mostLines = 50;
    return canvas.wrapped(words, style(points).size, width, mostLines);
  }
  [[nodiscard]] double roomLeft() const { return canvas.bounds().height() - margin - top; }

  void write(const std::string& words, double points = bodySize, Color color = black) {
    for (const std::string& line : linesOf(words, points)) {
      canvas.fittedText(style(points, color), line, {left, top + points * lineSpacing / 2}, width);
      top += points * lineSpacing;
    }
  }

  Canvas canvas;
  double width;
  double left;
  double top = margin;
};

}  // namespace locus
