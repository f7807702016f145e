#pragma once

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <SFML/Graphics.hpp>

#include "app/viewer/window/window.hpp"

namespace locus {

inline sf::Color toSfml(Color color) {
  return {color.red, color.green, color.blue, color.alpha};
}

/// Paints pictures with SFML: through shaders/ where the card has GLSL, else as plain polygons.
class Painter {
public:
  Painter(sf::RenderTarget& target, Shading shading);

  /// `density` is pixels per point.
  void paint(const Pane& pane, double density);

private:
  /// The state that a run of triangles shares.
  struct Style {
    float hole = -1;
    Marker marker = Marker::Disc;
    bool operator==(const Style&) const = default;
  };
  struct Corner {
    Vec2 point;
    Vec2 place = {};  ///< See shaders/shape.vert.
  };

  void draw(const Dots& dots);
  void draw(const Ring& ring);
  void draw(const Lines& lines);
  void draw(const Polygon& polygon);
  void draw(const Text& text);
  void draw(const Photo& photo);

  void drawShaped(const Text& text);
  void use(Style style);
  void add(Color color, const Corner& corner);
  void quad(Color color, const Corner& a, const Corner& b, const Corner& c, const Corner& d);
  void band(Color color, Vec2 centre, double inner, double outer, int sides, double placeScale);
  void flush(const sf::RenderStates& states);
  void flush();

  sf::RenderTarget* target_;
  sf::Font font_;
  sf::Texture texture_;
  std::map<std::pair<std::string, double>, sf::Texture> shaped_;  ///< By text and size in pixels.
  sf::Shader shader_;
  bool smooth_;
  double density_ = 1;
  Style style_;
  std::vector<sf::Vertex> vertices_;
};

}  // namespace locus
