#include "app/viewer/window/painter.hpp"

#include <algorithm>
#include <cmath>

#include "app/viewer/window/sfml_versions.hpp"
#include "core/base/assets.hpp"
#include "core/base/unicode.hpp"
#include "core/math/angle.hpp"
#include "core/output/still.hpp"
#include "core/picture/draw/font.hpp"

namespace locus {
namespace {

sf::Vector2f toSfml(Vec2 point) {
  return {static_cast<float>(point.x), static_cast<float>(point.y)};
}

Vec2 fromSfml(sf::Vector2f point) {
  return {point.x, point.y};
}

/// Enough for a polygon to stay within a fraction of a pixel of its circle.
int sidesFor(double radius) {
  return static_cast<int>(std::clamp(6 * std::sqrt(radius), 10.0, 2000.0));
}

/// Shaped text in white, with its origin at `origin`. The texture stays empty if it cannot be made.
void renderShaped(sf::Texture& texture, const std::string& text, double size, Vec2 origin) {
  const auto side = [](double pixels) {
    return static_cast<int>(lesser(std::ceil(pixels), 1.0 * sf::Texture::getMaximumSize()));
  };
  const ImageSize extent{side(textWidth(text, size) + 2 * origin.x), side(origin.y + size)};
  if (!resize(texture, sf::Vector2u(sf::Vector2i(extent.width, extent.height)))) return;
  std::vector<std::uint32_t> onBlack;
  rasterise({extent,
             Color::hex(0),
             {{extent.bounds(), {Text{Color::hex(0xffffff), origin, size, text}}}}},
            onBlack);
  std::vector<std::uint8_t> withAlpha(4 * onBlack.size(), 255);
  for (std::size_t i = 0; i < onBlack.size(); ++i)
    withAlpha[4 * i + 3] = static_cast<std::uint8_t>(onBlack[i]);
  texture.update(withAlpha.data());
}

}  // namespace

Painter::Painter(sf::RenderTarget& target, Shading shading)
    : target_(&target),
      smooth_(shading == Shading::Smooth && sf::Shader::isAvailable() &&
              shader_.loadFromMemory(std::string(asset("shape.vert")),
                                     std::string(asset("shape.frag")))) {
  if (!loadFont(font_, fontBytes())) fail("the built-in font could not be loaded");
}

void Painter::paint(const Pane& pane, double density) {
  density_ = density;
  const Vec2 window = fromSfml(sf::Vector2f(target_->getSize()));
  const auto confine = [&](const Rect& clip) {
    // Whole pixels of the window, which a view then maps to the same part of the picture.
    const auto snap = [&](Vec2 point) {
      const Vec2 pixel = (pane.area.min + point) * density;
      return Vec2{std::round(pixel.x), std::round(pixel.y)};
    };
    const Rect pixels{snap(clip.min), snap(clip.max)};
    sf::View view(sf::FloatRect(toSfml(pixels.min - snap({})), toSfml(pixels.size())));
    view.setViewport({toSfml(Vec2{pixels.min.x / window.x, pixels.min.y / window.y}),
                      toSfml(Vec2{pixels.width() / window.x, pixels.height() / window.y})});
    target_->setView(view);
    return pixels.width() > 0 && pixels.height() > 0;
  };
  for (const Layer& layer : pane.picture.layers) {
    if (!confine(layer.clip)) continue;
    for (const Shape& shape : layer.shapes) std::visit([&](const auto& one) { draw(one); }, shape);
    flush();
  }
}

void Painter::draw(const Dots& dots) {
  use({.marker = dots.marker});
  const double radius = dots.radius * density_;
  const double edge = radius + 1;  // With room for the smoothing.
  for (const Vec2 point : dots.centres) {
    const Vec2 centre = point * density_;
    if (smooth_) {
      const auto corner = [&](Vec2 way) {
        return Corner{centre + way * edge, way * (edge / radius)};
      };
      quad(dots.color, corner({-1, -1}), corner({1, -1}), corner({1, 1}), corner({-1, 1}));
    } else {
      band(dots.color, centre, 0, radius, dots.marker == Marker::Disc ? sidesFor(radius) : 4, 0);
    }
  }
}

void Painter::draw(const Ring& ring) {
  const double inner = greater(0.0, (ring.radius - ring.width / 2) * density_);
  const double outer = (ring.radius + ring.width / 2) * density_;
  const double margin = smooth_ ? 1.5 : 0;
  use({.hole = static_cast<float>(inner / outer)});
  band(ring.color, ring.centre * density_, greater(0.0, inner - margin), outer + margin,
       sidesFor(outer), 1 / outer);
}

void Painter::draw(const Lines& lines) {
  use({});
  // A line thinner than a pixel is drawn one pixel wide, and fainter.
  const double width = lines.width * density_;
  const Color color = lines.color.faded(lesser(width, 1.0));
  const double half = greater(width, 1.0) / 2;
  const double edge = half + (smooth_ ? 1 : 0);
  const Vec2 place{0, edge / half};
  for (const Path& path : lines.paths) {
    for (std::size_t i = 1; i < path.size(); ++i) {
      const Vec2 from = path[i - 1] * density_;
      const Vec2 to = path[i] * density_;
      const Vec2 across = perpendicular(unit(to - from)) * edge;
      quad(color, {from + across, place}, {to + across, place}, {to - across, -place},
           {from - across, -place});
    }
  }
}

void Painter::draw(const Polygon& polygon) {
  flush();
  const Path& corners = polygon.corners;
  for (std::size_t i = 2; i < corners.size(); ++i) {
    for (const std::size_t corner : {std::size_t{0}, i - 1, i}) {
      add(polygon.color, {corners[corner] * density_});
    }
  }
  flush(sf::RenderStates::Default);
  if (smooth_ && polygon.color.alpha == 255) {
    Path rim = corners;
    rim.push_back(corners.front());
    draw(Lines{polygon.color, 1 / density_, {rim}});
  }
}

void Painter::draw(const Text& text) {
  flush();
  if (!isPlain(text.text)) {
    drawShaped(text);
    return;
  }
  // Letters are placed one by one, at the advances that the layout used.
  const auto size = static_cast<unsigned>(std::max(1L, std::lround(text.size * density_)));
  Vec2 pen = text.origin * density_;
  for (const char32_t letter : codePoints(text.text)) {
    const sf::Glyph& glyph = font_.getGlyph(letter, size, false);
    const Vec2 corner = Vec2{pen.x, std::round(pen.y)} + fromSfml(cornerOf(glyph.bounds));
    const Vec2 source = fromSfml(cornerOf(glyph.textureRect));
    const Rect box = Rect{{}, fromSfml(extentOf(glyph.textureRect))}.grown(1);
    const auto at = [&](Vec2 within) { return Corner{corner + within, source + within}; };
    if (box.width() > 2)
      quad(text.color, at(box.min), at({box.max.x, box.min.y}), at(box.max),
           at({box.min.x, box.max.y}));
    pen.x += advanceOf(letter) * text.size * density_;
  }
  flush(sf::RenderStates(&font_.getTexture(size)));
}

void Painter::draw(const Photo& photo) {
  flush();
  const Image& image = *photo.image;
  std::vector<std::uint8_t> withAlpha(image.bytes.size() / 3 * 4, 255);
  for (std::size_t i = 0; i < image.bytes.size(); ++i) withAlpha[i + i / 3] = image.bytes[i];
  if (!resize(texture_, {static_cast<unsigned>(image.width), static_cast<unsigned>(image.height)}))
    return;
  texture_.setSmooth(true);
  texture_.update(withAlpha.data());
  const auto at = [&](double x, double y) {
    return Corner{
        (photo.area.min + Vec2{x * photo.area.width(), y * photo.area.height()}) * density_,
        {x * image.width, y * image.height}};
  };
  quad(Color::hex(0xffffff), at(0, 0), at(1, 0), at(1, 1), at(0, 1));
  flush(sf::RenderStates(&texture_));
}

void Painter::drawShaped(const Text& text) {
  constexpr std::size_t mostKept = 512;
  if (shaped_.size() >= mostKept) shaped_.clear();
  const double size = text.size * density_;
  const Vec2 origin{std::ceil(size / 2), std::ceil(1.5 * size)};  // With room for stacked marks.
  const auto [entry, isNew] = shaped_.try_emplace({text.text, size});
  sf::Texture& texture = entry->second;
  if (isNew) renderShaped(texture, text.text, size, origin);
  const Vec2 pen = text.origin * density_;
  const Vec2 corner = Vec2{std::round(pen.x), std::round(pen.y)} - origin;
  const Vec2 extent = fromSfml(sf::Vector2f(texture.getSize()));
  const auto at = [&](Vec2 within) { return Corner{corner + within, within}; };
  quad(text.color, at({}), at({extent.x, 0}), at(extent), at({0, extent.y}));
  flush(sf::RenderStates(&texture));
}

void Painter::use(Style style) {
  if (style != style_) flush();
  style_ = style;
}

void Painter::add(Color color, const Corner& corner) {
  vertices_.push_back({toSfml(corner.point), toSfml(color), toSfml(corner.place)});
}

void Painter::quad(Color color, const Corner& a, const Corner& b, const Corner& c,
                   const Corner& d) {
  for (const Corner* corner : {&a, &b, &c, &a, &c, &d}) add(color, *corner);
}

void Painter::band(Color color, Vec2 centre, double inner, double outer, int sides,
                   double placeScale) {
  const auto corner = [&](int side, double radius) {
    const Vec2 reach = Angle::fromDegrees(360.0 * side / sides).direction() * radius;
    return Corner{centre + reach, reach * placeScale};
  };
  for (int side = 0; side < sides; ++side) {
    quad(color, corner(side, inner), corner(side, outer), corner(side + 1, outer),
         corner(side + 1, inner));
  }
}

void Painter::flush(const sf::RenderStates& states) {
  target_->draw(vertices_.data(), vertices_.size(), sf::PrimitiveType::Triangles, states);
  vertices_.clear();
}

void Painter::flush() {
  if (vertices_.empty()) return;
  if (smooth_) {
    shader_.setUniform("hole", style_.hole);
    shader_.setUniform("diamond", style_.marker == Marker::Diamond ? 1.0F : 0.0F);
  }
  flush(smooth_ ? sf::RenderStates(&shader_) : sf::RenderStates::Default);
}

}  // namespace locus
