#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/base/color.hpp"
#include "core/base/image.hpp"
#include "core/math/rect.hpp"
#include "core/picture/draw/viewport.hpp"
#include "core/scene/settings/appearance.hpp"

/// The display list that every painter reads. Lengths are pixels, and y points down.
namespace locus {

enum class Marker : std::uint8_t { Disc, Diamond };

/// Filled marks of one kind. A diamond's radius runs to its corners.
struct Dots {
  Color color;
  Marker marker{};
  double radius = 0;
  std::vector<Vec2> centres;
};

/// The outline of a circle, `width` thick and centred on `radius`.
struct Ring {
  Color color;
  Vec2 centre;
  double radius = 0;
  double width = 0;
};

using Path = std::vector<Vec2>;

struct Lines {
  Color color;
  double width = 0;
  std::vector<Path> paths;
};

/// Filled and convex.
struct Polygon {
  Color color;
  Path corners;
};

/// One line of UTF-8 in the embedded font.
struct Text {
  Color color;
  Vec2 origin;      ///< The left end of the baseline.
  double size = 0;  ///< Of the em square.
  std::string text;
};

/// Stretched to fill `area`.
struct Photo {
  Color color;  ///< Of whatever a painter cannot show of it.
  Rect area;
  std::shared_ptr<const Image> image;
};

using Shape = std::variant<Dots, Ring, Lines, Polygon, Text, Photo>;

struct Layer {
  Rect clip;
  std::vector<Shape> shapes;
};

struct Picture {
  ImageSize size;
  Color background;
  std::vector<Layer> layers;  ///< Back to front.

  /// For pictures of the table top, so that a pointer can find things in them. Painters ignore
  /// both.
  std::optional<Viewport> viewport;
  std::vector<Vec2> snapPoints;  ///< Dots and centres, in the scene's units.
  /// For whatever is drawn over it later; see Appearance.
  double leastTextSize = 0;
  double textSize = 1;
};

}  // namespace locus
