#include "core/picture/draw/canvas.hpp"

#include <algorithm>
#include <utility>

#include "core/base/overloaded.hpp"
#include "core/base/ranges.hpp"
#include "core/base/unicode.hpp"
#include "core/picture/draw/font.hpp"
#include "core/picture/draw/paths.hpp"

namespace locus {
namespace {

/// Pixels. Cairo's coordinates wrap at 2^23.
constexpr double largestRadius = 2e6;

double scaleFor(ImageSize size) {
  const Vec2 extent = size.bounds().size();
  const double byArea = std::sqrt(extent.x * extent.y / (1280 * 720));
  const double bySide = lesser(extent.x, extent.y) / 450;
  return lesser(greater(std::sqrt(byArea), byArea), bySide);
}

bool crosses(const Rect& box, Vec2 centre, double radius) {
  const Vec2 farthest{greater(abs(box.min.x - centre.x), abs(box.max.x - centre.x)),
                      greater(abs(box.min.y - centre.y), abs(box.max.y - centre.y))};
  return length(box.clamp(centre) - centre) <= radius && length(farthest) >= radius;
}

/// Whether a line may end before `letters[at]`. Chinese has no spaces, and breaks anywhere but on
/// the inner side of punctuation.
bool breaksAt(std::u32string_view letters, std::size_t at) {
  const auto isChinese = [](char32_t letter) {
    return (letter >= 0x2E80 && letter <= 0x9FFF) || (letter >= 0xFF00 && letter <= 0xFF60);
  };
  constexpr std::u32string_view closing = U"，。、：；？！）》」”,.:;?!)%°";
  constexpr std::u32string_view opening = U"（《「“( ";
  return letters[at] == U' ' || ((isChinese(letters[at - 1]) || isChinese(letters[at])) &&
                                 closing.find(letters[at]) == std::u32string_view::npos &&
                                 opening.find(letters[at - 1]) == std::u32string_view::npos);
}

}  // namespace

Canvas::Canvas(const Appearance& look)
    : Canvas(Picture{.size = look.size,
                     .background = themeNamed(look.theme).background,
                     .leastTextSize = look.leastTextSize,
                     .textSize = look.textSize},
             look.theme) {}

Canvas::Canvas(Picture picture, ThemeName theme)
    : picture_(std::move(picture)),
      theme_(themeNamed(theme)),
      scale_(greater(scaleFor(picture_.size) * picture_.textSize,
                     picture_.leastTextSize / TextStyle::caption)) {
  for (const Layer& layer : picture_.layers) {
    for (const Shape& shape : layer.shapes) {
      if (const auto* text = std::get_if<Text>(&shape)) written_.push_back(boundsOf(*text));
    }
  }
  unclip();
}

double Canvas::widthOf(std::string_view text, double size) const {
  return textWidth(text, px(size));
}

void Canvas::clip(const Rect& area) {
  if (!picture_.layers.empty() && picture_.layers.back().shapes.empty()) picture_.layers.pop_back();
  // Whole pixels, since painters differ on a fraction of one.
  const auto snap = [&](Vec2 at) { return bounds().clamp({std::round(at.x), std::round(at.y)}); };
  picture_.layers.push_back({{snap(area.min), snap(area.max)}, {}});
}

void Canvas::dots(Color color, Marker marker, double radius, std::vector<Vec2> centres) {
  const Rect sight = area().grown(radius);
  std::erase_if(centres, [&](Vec2 centre) { return !sight.contains(centre); });
  centres.erase(std::unique(centres.begin(), centres.end()), centres.end());
  if (radius < largestRadius && !centres.empty())
    add(Dots{color, marker, radius, std::move(centres)});
}

void Canvas::ring(const Pen& pen, Vec2 centre, double radius) {
  if (!(radius < largestRadius) || !crosses(area().grown(px(pen.width)), centre, radius)) return;
  if (pen.dash == Dash::Dashed) {
    line(pen, arc(centre, radius, {}, Angle::fromDegrees(360)));
  } else {
    add(Ring{pen.color, centre, radius, px(pen.width)});
  }
}

void Canvas::line(const Pen& pen, const Path& path) {
  std::vector<Path> paths = clipped(path, area().grown(px(pen.width)));
  if (pen.dash == Dash::Dashed) {
    for (const Path& solid : std::exchange(paths, {})) append(paths, dashed(solid, px(6)));
  }
  if (!paths.empty()) add(Lines{pen.color, px(pen.width), std::move(paths)});
}

void Canvas::arrow(const Pen& pen, Vec2 from, Vec2 to) {
  const double head = lesser(px(5 + 3.2 * pen.width), length(to - from));
  if (!(head > 1)) return;
  const Vec2 along = unit(to - from) * head;
  const Vec2 across = perpendicular(along) * 0.4;
  line(pen, {from, to - along * 0.8});
  if (area().grown(head).contains(to)) {
    add(Polygon{pen.color, {to, to - along + across, to - along - across}});
  }
}

void Canvas::photo(const Rect& area, std::shared_ptr<const Image> image) {
  if (Rect::around({}, largestRadius).contains(area) && lesser(area.width(), area.height()) >= 1)
    add(Photo{theme_.grid, area, std::move(image)});
}

void Canvas::place(const Picture& picture, Vec2 corner) {
  const auto moveAll = [&](Path& points) {
    for (Vec2& point : points) point = point + corner;
  };
  const auto moved = [&](const Rect& rect) { return Rect{rect.min + corner, rect.max + corner}; };
  const Overloaded move{
      [&](Dots& dots) { moveAll(dots.centres); },
      [&](Ring& ring) { ring.centre = ring.centre + corner; },
      [&](Lines& lines) { std::for_each(lines.paths.begin(), lines.paths.end(), moveAll); },
      [&](Polygon& polygon) { moveAll(polygon.corners); },
      [&](Text& text) { text.origin = text.origin + corner; },
      [&](Photo& photo) { photo.area = moved(photo.area); }};
  for (Layer layer : picture.layers) {
    layer.clip = moved(layer.clip);
    for (Shape& shape : layer.shapes) std::visit(move, shape);
    picture_.layers.push_back(std::move(layer));
  }
  unclip();
}

void Canvas::fill(Color color, const Rect& rect) {
  Path corners = outline({area().clamp(rect.min), area().clamp(rect.max)});
  corners.pop_back();
  if (isFinite(rect.size())) add(Polygon{color, corners});
}

Text Canvas::placed(const TextStyle& style, const std::string& words, Vec2 at, Align align) const {
  const double size = px(style.size);
  const double width = textWidth(words, size);
  if (align != Align::Left) at.x -= align == Align::Right ? width : width / 2;
  return {style.color, {at.x, at.y + size * (fontAscent - fontDescent) / 2}, size, words};
}

bool Canvas::hasRoom(const Rect& box) const {
  return area().contains(box) &&
         std::ranges::none_of(written_, [&](const Rect& other) { return other.overlaps(box); });
}

bool Canvas::text(const TextStyle& style, const std::string& words, Vec2 at, Align align) {
  const Text shape = placed(style, words, at, align);
  if (words.empty() || !hasRoom(boundsOf(shape))) return false;
  written_.push_back(boundsOf(shape));
  add(shape);
  return true;
}

double Canvas::fittedSize(double size, const std::string& words, double width) const {
  constexpr double legible = 9;
  const double smallest = lesser(size, greater(legible, picture_.leastTextSize / scale_));
  return std::clamp(size * width / (widthOf(words, size) + 1), smallest, size);
}

std::vector<std::string> Canvas::wrapped(const std::string& words, double size, double width,
                                         std::size_t mostLines) const {
  std::vector<std::string> lines{words};
  while (lines.size() < mostLines && widthOf(lines.back(), size) > width) {
    const std::u32string line = codePoints(lines.back());
    std::size_t cut = 0;
    for (std::size_t at = 1; at < line.size(); ++at) {
      if (!breaksAt(line, at)) continue;
      if (widthOf(toUtf8(line.substr(0, at)), size) > width) break;
      cut = at;
    }
    if (cut == 0) break;
    lines.back() = toUtf8(line.substr(0, cut));
    lines.push_back(toUtf8(line.substr(line[cut] == U' ' ? cut + 1 : cut)));
  }
  return lines;
}

void Canvas::polygon(Color color, Path corners) {
  for (Vec2& corner : corners) corner = area().clamp(corner);
  if (std::ranges::all_of(corners, isFinite)) add(Polygon{color, std::move(corners)});
}

bool Canvas::fittedText(TextStyle style, std::string words, Vec2 at, double width, Align align) {
  style.size = fittedSize(style.size, words, width);
  for (std::u32string letters = codePoints(words);
       !letters.empty() && widthOf(words, style.size) > width;) {
    letters.pop_back();
    words = toUtf8(letters) + "…";
  }
  return text(style, words, at, align);
}

std::size_t Canvas::inkUnder(const Rect& box) const {
  const auto count = Overloaded{
      [&](const Dots& dots) {
        const Rect near = box.grown(dots.radius);
        return std::ranges::count_if(dots.centres, [&](Vec2 dot) { return near.contains(dot); });
      },
      [&](const Ring& ring) { return std::ptrdiff_t{crosses(box, ring.centre, ring.radius)}; },
      [&](const Lines& lines) {
        const auto inside = [&](const Path& path) { return !clipped(path, box).empty(); };
        return std::ptrdiff_t{lines.color != theme_.grid &&
                              std::ranges::any_of(lines.paths, inside)};
      },
      [&](const Photo& photo) { return std::ptrdiff_t{photo.area.overlaps(box)}; },
      [](const auto&) { return std::ptrdiff_t{0}; }};
  std::ptrdiff_t marks = 0;
  for (const Layer& layer : picture_.layers) {
    for (const Shape& shape : layer.shapes) marks += std::visit(count, shape);
  }
  return static_cast<std::size_t>(marks);
}

Rect Canvas::labelBox(const TextStyle& style, const std::string& words, Vec2 spot) const {
  return boundsOf(placed(style, words, spot, Align::Centre)).grown(px(2));
}

std::optional<Vec2> Canvas::clearestSpot(const TextStyle& style, const std::string& words,
                                         std::span<const Vec2> spots) const {
  std::optional<std::pair<std::size_t, Vec2>> best;
  const auto boxAt = [&](Vec2 spot) { return labelBox(style, words, spot); };
  for (const Vec2 spot : spots) {
    if (!hasRoom(boxAt(spot))) continue;
    const std::size_t ink = inkUnder(boxAt(spot));
    if (!best || ink < best->first) best = {ink, spot};
    if (ink == 0) break;
  }
  return best ? std::optional(best->second) : std::nullopt;
}

void Canvas::label(const TextStyle& style, const std::string& words, std::span<const Vec2> spots) {
  const std::optional<Vec2> spot = clearestSpot(style, words, spots);
  if (!spot) return;
  if (const Rect box = labelBox(style, words, *spot); inkUnder(box) > 0)
    fill(theme_.background.faded(0.85), box);
  text(style, words, *spot, Align::Centre);
}

void Canvas::labelBeside(const TextStyle& style, const std::string& words, Vec2 point,
                         Vec2 direction) {
  label(style, words, spotsBeside(style, words, point, direction));
}

void Canvas::labelAlong(Color color, const std::string& words, Path curve, double share) {
  std::erase_if(curve, [&](Vec2 point) { return !area().contains(point); });
  if (curve.empty()) return;
  const double place = share * static_cast<double>(curve.size() - 1);
  const auto before = static_cast<std::size_t>(place);
  const Vec2 step = curve[std::min(before + 1, curve.size() - 1)] - curve[before];
  labelBeside({color, TextStyle::small}, words, curve[before] + step * (place - std::floor(place)),
              -perpendicular(step));
}

std::vector<Vec2> Canvas::spotsBeside(const TextStyle& style, const std::string& words, Vec2 point,
                                      Vec2 direction) const {
  const Vec2 half{widthOf(words, style.size) / 2, px(style.size) * 0.55};
  std::vector<Vec2> spots;
  for (const double swing : {0, 20, -20, 45, -45, 90, -90, 135, -135, 180}) {
    const Vec2 way = (heading(direction) + Angle::fromDegrees(swing)).direction();
    const double toEdge = abs(way.x) * half.x + abs(way.y) * half.y;
    for (const double gap : {7, 18, 32}) spots.push_back(point + way * (toEdge + px(gap)));
  }
  return spots;
}

}  // namespace locus
