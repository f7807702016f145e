#include "core/picture/picture_json.hpp"

#include <tuple>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/core.h>

#include "core/base/choice.hpp"
#include "core/base/overloaded.hpp"
#include "core/base/ranges.hpp"
#include "core/picture/draw/font.hpp"
#include "core/picture/draw/theme.hpp"

namespace locus {
namespace {

/// Shapes are remembered up to this many numbers in all, which take some tens of megabytes.
constexpr std::size_t mostRememberedPoints = 1'000'000;

// A shape is a JSON array: its kind, its colour, and then what app/page/script/picture.ts reads for
// that kind. Lengths are whole tenths of a pixel, and a path is x, y and then the steps from there.

long tenths(double pixels) {
  return std::lround(10 * pixels);
}

JsonValue jsonOf(Color color) {
  return fmt::format("#{:06x}{:02x}", color.rgb(), color.alpha);
}

JsonValue jsonOf(const Path& path) {
  std::vector<long> steps;
  Vec2 last;
  for (const Vec2 point : path) {
    append(steps, {tenths(point.x) - tenths(last.x), tenths(point.y) - tenths(last.y)});
    last = point;
  }
  return steps;
}

JsonValue jsonOf(const Dots& dots) {
  return {dots.marker == Marker::Disc ? "discs" : "diamonds", jsonOf(dots.color),
          tenths(dots.radius), jsonOf(dots.centres)};
}

JsonValue jsonOf(const Ring& ring) {
  return {"ring", jsonOf(ring.color), tenths(ring.width), tenths(ring.radius),
          jsonOf(Path{ring.centre})};
}

JsonValue jsonOf(const Lines& lines) {
  JsonValue paths = JsonValue::array();
  for (const Path& path : lines.paths) paths.push_back(jsonOf(path));
  return {"lines", jsonOf(lines.color), tenths(lines.width), paths};
}

JsonValue jsonOf(const Polygon& polygon) {
  return {"polygon", jsonOf(polygon.color), jsonOf(polygon.corners)};
}

JsonValue jsonOf(const Photo& photo) {
  return {"photo", jsonOf(photo.color), jsonOf(Path{photo.area.min, photo.area.max}),
          keyOf(*photo.image)};
}

JsonValue jsonOf(const Text& text) {
  return {"text",
          jsonOf(text.color),
          tenths(text.size),
          tenths(boundsOf(text).width()),
          jsonOf(Path{text.origin}),
          text.text};
}

}  // namespace

std::string keyOf(const Image& image) {
  const std::string_view bytes(reinterpret_cast<const char*>(image.bytes.data()),
                               image.bytes.size());
  return fmt::format("{}x{}-{:x}", image.width, image.height, std::hash<std::string_view>()(bytes));
}

std::string textOf(const JsonValue& json) {
  return boost::replace_all_copy(json.dump(-1, ' ', false, JsonValue::error_handler_t::replace),
                                 "<", "\\u003c");
}

JsonValue PictureEncoder::entry(JsonValue shape) {
  if (const auto known = numbers_.find(shape); known != numbers_.end()) return known->second;
  if (rememberedPoints_ < mostRememberedPoints) {
    rememberedPoints_ += shape.size() + shape.back().size();
    numbers_[shape] = count_;
  }
  ++count_;
  return shape;
}

JsonValue PictureEncoder::encode(const Picture& picture) {
  JsonValue shapes = JsonValue::array();
  for (const Layer& layer : picture.layers) {
    shapes.push_back(entry({"clip", "", jsonOf(Path{layer.clip.min, layer.clip.max})}));
    for (const Shape& shape : layer.shapes)
      shapes.push_back(entry(std::visit([](const auto& one) { return jsonOf(one); }, shape)));
  }
  return {{"width", picture.size.width},
          {"height", picture.size.height},
          {"background", jsonOf(picture.background)},
          {"shapes", std::move(shapes)}};
}

JsonValue themesJson() {
  JsonValue themes;
  for (const ThemeName name : allChoices(ThemeName{})) {
    const Theme theme = themeNamed(name);
    for (const Color color : {theme.background, theme.ink, theme.muted, theme.grid, theme.striker,
                              theme.target, theme.accent, theme.tool})
      themes[std::string(nameOf(name))].push_back(fmt::format("#{:06x}", color.rgb()));
  }
  return themes;
}

}  // namespace locus
