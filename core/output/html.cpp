#include <tuple>
#include <unordered_map>

#include <fmt/ranges.h>

#include "core/base/assets.hpp"
#include "core/base/overloaded.hpp"
#include "core/output/animation.hpp"
#include "core/output/table.hpp"
#include "core/picture/draw/font.hpp"

namespace locus {
namespace {

// A shape is a JSON array: its kind, its colour, and then what player.html reads for that kind.
// Lengths are whole tenths of a pixel, and a path is x, y and then the steps from there.

long tenths(double pixels) {
  return std::lround(10 * pixels);
}

std::string encode(Color color) {
  return fmt::format("\"#{:06x}{:02x}\"", color.rgb(), color.alpha);
}

std::string encode(const Path& path) {
  std::vector<long> steps;
  Vec2 last;
  for (const Vec2 point : path) {
    steps.insert(steps.end(), {tenths(point.x) - tenths(last.x), tenths(point.y) - tenths(last.y)});
    last = point;
  }
  return fmt::format("[{}]", fmt::join(steps, ","));
}

std::string encode(const Shape& shape) {
  const auto array = [](std::string_view kind, Color color, const auto&... rest) {
    return fmt::format("[\"{}\",{},{}]", kind, encode(color), fmt::join(std::tie(rest...), ","));
  };
  return std::visit(Overloaded{[&](const Dots& dots) {
                                 return array(dots.marker == Marker::Disc ? "discs" : "diamonds",
                                              dots.color, tenths(dots.radius),
                                              encode(dots.centres));
                               },
                               [&](const Ring& ring) {
                                 return array("ring", ring.color, tenths(ring.width),
                                              tenths(ring.radius), encode(Path{ring.centre}));
                               },
                               [&](const Lines& lines) {
                                 std::vector<std::string> paths;
                                 paths.reserve(lines.paths.size());
                                 for (const Path& path : lines.paths) paths.push_back(encode(path));
                                 return array("lines", lines.color, tenths(lines.width),
                                              fmt::format("[{}]", fmt::join(paths, ",")));
                               },
                               [&](const Polygon& polygon) {
                                 return array("polygon", polygon.color, encode(polygon.corners));
                               },
                               [&](const Text& text) {
                                 return array("text", text.color, tenths(text.size),
                                              tenths(boundsOf(text).width()),
                                              encode(Path{text.origin}), jsonString(text.text));
                               }},
                    shape);
}

/// Writes each distinct shape once; later frames refer to it by number.
class ShapeDictionary {
public:
  std::string entry(const std::string& shape) {
    if (const auto known = numbers_.find(shape); known != numbers_.end()) {
      return std::to_string(known->second);
    }
    if (remembered_ < mostRemembered) {
      remembered_ += shape.size();
      numbers_[shape] = count_;
    }
    ++count_;
    return shape;
  }

private:
  static constexpr std::size_t mostRemembered = std::size_t{4} << 20U;  ///< Bytes.
  std::unordered_map<std::string, std::size_t> numbers_;
  std::size_t count_ = 0;
  std::size_t remembered_ = 0;
};

std::string encode(const FilmFrame& frame, ShapeDictionary& book) {
  std::string json = "[" + jsonString(frame.readout);
  for (const Layer& layer : frame.picture.layers) {
    json += "," + book.entry("[\"clip\",0," + encode(Path{layer.clip.min, layer.clip.max}) + "]");
    for (const Shape& shape : layer.shapes) json += "," + book.entry(encode(shape));
  }
  return json + "]";
}

}  // namespace

std::size_t writeHtml(OutputFile& out, const Animation& animation) {
  std::size_t size = 0;
  const auto write = [&](std::string_view text) {
    out.write(text);
    size += text.size();
  };
  std::string_view page = asset("player.html");
  const auto writeUpTo = [&](std::string_view slot) {
    write(page.substr(0, page.find(slot)));
    page.remove_prefix(page.find(slot) + slot.size());
  };

  const Film& film = animation.film;
  const Metadata& metadata = animation.metadata;
  writeUpTo("@TITLE@");
  write(escapeMarkup(metadata.title.empty() ? "locus" : metadata.title));
  writeUpTo("@SETTINGS@");
  write(escapeMarkup(metadata.settings));
  writeUpTo("@FILM@");
  write(fmt::format(
      R"({{"width":{},"height":{},"fps":{},"opensAt":{},"control":{},"background":{},"ink":{},"frames":[)",
      animation.size.width, animation.size.height, animation.fps, film.opensAt,
      jsonString(film.control), encode(animation.theme.background), encode(animation.theme.ink)));
  ShapeDictionary book;
  for (std::size_t i = 0; i < film.length; ++i) {
    write((i == 0 ? "\n" : ",\n") + encode(film.frame(i), book));
    animation.progress(static_cast<double>(i) / static_cast<double>(film.length));
  }
  write("]}");
  write(page);
  return size;
}

}  // namespace locus
