#pragma once

#include <deque>
#include <string>

#include <SFML/Graphics/RenderWindow.hpp>

#include "app/desktop_host.hpp"
#include "app/viewer/window/display.hpp"
#include "app/viewer/window/file_chooser.hpp"
#include "app/viewer/window/file_drops.hpp"
#include "app/viewer/window/gui.hpp"
#include "app/viewer/window/painter.hpp"
#include "app/viewer/window/widgets.hpp"

namespace locus {

/// The real window around a viewer.
class Screen {
public:
  Screen(Viewer& viewer, DesktopHost& host, Shading shading);

  /// Hands over the input that is due in this frame. Returns whether a new frame is needed.
  bool takeInput();
  void drawFrame(double seconds);

private:
  void receiveInput();

  Viewer* viewer_;
  DesktopHost* host_;
  DisplayLink display_;  ///< Before anything of SFML's, which would abort without a display.
  sf::RenderWindow window_;
  FileDrops drops_;
  Painter painter_;
  Gui gui_;
  Widgets widgets_;
  FileChooser chooser_;
  Keyboard keyboard_;
  std::deque<Input> waiting_;
  std::string title_;
};

}  // namespace locus
