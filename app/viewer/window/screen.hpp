#pragma once

#include <deque>
#include <string>

#include <SFML/Graphics/RenderWindow.hpp>

#include "app/viewer/window/gui.hpp"
#include "app/viewer/window/painter.hpp"

namespace locus {

/// The real window around a viewer.
class Screen {
public:
  Screen(Viewer& viewer, Shading shading);

  /// Hands over the input that is due in this frame. Returns whether there was any.
  bool takeInput();
  void drawFrame(double seconds);

private:
  Viewer* viewer_;
  sf::RenderWindow window_;
  Painter painter_;
  Gui gui_;
  std::deque<Input> waiting_;
  std::string title_;
};

}  // namespace locus
