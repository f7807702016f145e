#include "core/picture/picture_json.hpp"

#include <tuple>

#include <fmt/ranges.h>

#include "core/base/choice.hpp"
#include "core/base/overloaded.hpp"
#include "core/picture/draw/font.hpp"
#include "core/picture/draw/theme.hpp"

namespace locus {

namespace {

constexpr std::size_t mostRememberedBytes = std::size_t{4} << 20U;

// A shape is a JSON array: its kind, its colour, and then what app/page/script/picture.ts reads for
// that kind. Lengths are whole tenths of a pixel, and a path is x, y and then the steps from there.

long tenths(double pixels) {
  return std::lround(10 * pixels);
}

std::string json(Color color) {
  return fmt::format("\"#{:06x}{:02x}\"", color.rgb(), color.alpha);
}

std::string json(const Path& path) {
  std::vector<long> steps;
  Vec2 last;
  for (const Vec2 point : path) {
    steps.insert(steps.end(), {tenths(point.x) - tenths(last.x), tenths(point.y) - tenths(last.y)});
    last = point;
  }
  return fmt::format("[{}]", fmt::join(steps, ","));
}

std::string json(const Shape& shape) {
  const auto array = [](std::string_view kind, Color color, const auto&... rest) {
    return fmt::format("[\"{}\",{},{}]", kind, json(color), fmt::join(std::tie(rest...), ","));
  };
  return std::visit(Overloaded{[&](const Dots& dots) {
                                 return array(dots.marker == Marker::Disc ? "discs" : "diamonds",
                                              dots.color, tenths(dots.radius), json(dots.centres));
                               },
                               [&](const Ring& ring) {
                                 return array("ring", ring.color, tenths(ring.width),
                                              tenths(ring.radius), json(Path{ring.centre}));
                               },
                               [&](const Lines& lines) {
                                 std::vector<std::string> paths;
                                 paths.reserve(lines.paths.size());
                                 for (const Path& path : lines.paths) paths.push_back(json(path));
                                 return array("lines", lines.color, tenths(lines.width),
                                              fmt::format("[{}]", fmt::join(paths, ",")));
                               },
                               [&](const Polygon& polygon) {
                                 return array("polygon", polygon.color, json(polygon.corners));
                               },
                               [&](const Text& text) {
                                 return array("text", text.color, tenths(text.size),
                                              tenths(boundsOf(text).width()),
                                              json(Path{text.origin}), jsonString(text.text));
                               }},
                    shape);
}

}  // namespace

std::string PictureEncoder::entry(const std::string& shape) {
  if (const auto known = numbers_.find(shape); known != numbers_.end())
    return std::to_string(known->second);
  if (rememberedBytes_ < mostRememberedBytes) {
    rememberedBytes_ += shape.size();
    numbers_[shape] = count_;
  }
  ++count_;
  return shape;
}

RawJson PictureEncoder::encode(const Picture& picture) {
  std::vector<std::string> shapes;
  for (const Layer& layer : picture.layers) {
    shapes.push_back(entry(R"(["clip","",)" + json(Path{layer.clip.min, layer.clip.max}) + "]"));
    for (const Shape& shape : layer.shapes) shapes.push_back(entry(json(shape)));
  }
  return {fmt::format(R"({{"width":{},"height":{},"background":{},"shapes":[{}]}})",
                      picture.size.width, picture.size.height, json(picture.background),
                      fmt::join(shapes, ","))};
}

RawJson themesJson() {
  Record themes;
  for (const ThemeName name : allChoices(ThemeName{})) {
    const Theme theme = themeNamed(name);
    std::vector<std::string> colors;
    for (const Color color : {theme.background, theme.ink, theme.muted, theme.grid, theme.striker,
                              theme.target, theme.accent, theme.tool})
      colors.push_back(fmt::format("#{:06x}", color.rgb()));
    themes.push_back({std::string(nameOf(name)), colors});
  }
  return toJson(themes);
}

}  // namespace locus
