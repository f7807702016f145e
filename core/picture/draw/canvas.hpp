#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "core/picture/draw/theme.hpp"
#include "core/picture/picture.hpp"

namespace locus {

enum class Dash : std::uint8_t { Solid, Dashed };
enum class Align : std::uint8_t { Left, Centre, Right };

/// Widths and text sizes are given as for a 1280x720 picture; the canvas scales them.
struct Pen {
  Color color;
  double width = 1.5;
  Dash dash = Dash::Solid;
};

struct TextStyle {
  static constexpr double caption = 15;
  static constexpr double small = 16;
  static constexpr double normal = 19;
  static constexpr double large = 24;
  static constexpr double huge = 54;

  Color color;
  double size = normal;
};

/// Builds a picture. It drops what lies out of sight, and writes no text that would leave the
/// picture or touch other text.
class Canvas {
public:
  explicit Canvas(const Appearance& look);

  /// Goes on drawing over a finished picture.
  Canvas(Picture picture, ThemeName theme);

  [[nodiscard]] const Theme& theme() const { return theme_; }
  [[nodiscard]] Rect bounds() const { return picture_.size.bounds(); }

  /// A length in a 1280x720 picture, in this one. Small pictures shrink less than in proportion, so
  /// that they stay legible.
  [[nodiscard]] double px(double length) const { return length * scale_; }
  [[nodiscard]] double widthOf(std::string_view text, double size) const;
  [[nodiscard]] double lineHeight(double size) const { return px(size) * 1.35; }

  /// What follows is confined to `area`.
  void clip(const Rect& area);
  void unclip() { clip(bounds()); }

  /// Radii are in pixels.
  void dots(Color color, Marker marker, double radius, std::vector<Vec2> centres);
  void ring(const Pen& pen, Vec2 centre, double radius);
  void line(const Pen& pen, const Path& path);
  void arrow(const Pen& pen, Vec2 from, Vec2 to);
  void photo(const Rect& area, std::shared_ptr<const Image> image);
  /// Another picture, with its top left corner here.
  void place(const Picture& picture, Vec2 corner);
  void fill(Color color, const Rect& rect);
  /// Filled and convex. Corners that are out of sight are moved to the edge.
  void polygon(Color color, Path corners);

  /// `at.y` is the middle of the line. Returns whether there was room.
  bool text(const TextStyle& style, const std::string& words, Vec2 at, Align align = Align::Left);

  /// `words` in lines that fit `width`, but for the last if there would be too many.
  [[nodiscard]] std::vector<std::string> wrapped(const std::string& words, double size,
                                                 double width, std::size_t mostLines) const;

  /// The size, no greater than `size`, at which `words` fit `width`, or else the smallest allowed.
  [[nodiscard]] double fittedSize(double size, const std::string& words, double width) const;

  /// Like `text`, but made smaller and if need be cut short to fit `width`.
  bool fittedText(TextStyle style, std::string words, Vec2 at, double width,
                  Align align = Align::Left);

  /// The first of `spots` where centred text is clear of the drawing, or else the one where it
  /// covers least.
  [[nodiscard]] std::optional<Vec2> clearestSpot(const TextStyle& style, const std::string& words,
                                                 std::span<const Vec2> spots) const;
  /// Writes the text there, on a patch of background if it covers anything.
  void label(const TextStyle& style, const std::string& words, std::span<const Vec2> spots);

  /// The same, near `point` and as nearly in `direction` from it as there is room for.
  void labelBeside(const TextStyle& style, const std::string& words, Vec2 point, Vec2 direction);

  /// A small label beside a curve, `share` of the way through those of its points that are in
  /// sight.
  void labelAlong(Color color, const std::string& words, Path curve, double share);
  /// The places that `labelBeside` tries, in order.
  [[nodiscard]] std::vector<Vec2> spotsBeside(const TextStyle& style, const std::string& words,
                                              Vec2 point, Vec2 direction) const;
  /// What a label centred on `spot` covers.
  [[nodiscard]] Rect labelBox(const TextStyle& style, const std::string& words, Vec2 spot) const;

  void setViewport(const Viewport& viewport) { picture_.viewport = viewport; }
  void addSnapPoint(Vec2 point) { picture_.snapPoints.push_back(point); }

  [[nodiscard]] Picture finish() { return std::move(picture_); }

private:
  [[nodiscard]] const Rect& area() const { return picture_.layers.back().clip; }
  [[nodiscard]] Text placed(const TextStyle& style, const std::string& words, Vec2 at,
                            Align align) const;
  [[nodiscard]] bool hasRoom(const Rect& box) const;
  [[nodiscard]] std::size_t inkUnder(const Rect& box) const;
  void add(auto shape) { picture_.layers.back().shapes.emplace_back(std::move(shape)); }

  Picture picture_;
  Theme theme_;
  double scale_;
  std::vector<Rect> written_;
};

}  // namespace locus
