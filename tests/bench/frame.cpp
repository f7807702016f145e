// Prints the milliseconds that the window takes to build and draw a frame of the playing sweep.

#include <algorithm>
#include <chrono>
#include <vector>

#include <SFML/OpenGL.hpp>

#include "app/viewer/window/screen.hpp"

int main() try {
  locus::Settings settings = locus::defaultSettings();
  settings.size.set({1280, 720});
  locus::DesktopHost host;
  locus::Viewer viewer(locus::labFor({.settings = settings}, host), host);
  locus::Screen screen(viewer, host, locus::Shading::Smooth);
  std::vector<double> times;
  for (int frame = 0; frame < 201; ++frame) {
    const auto start = std::chrono::steady_clock::now();
    viewer.advance(0.04);
    screen.takeInput();
    screen.drawFrame(0.04);
    glFinish();
    times.push_back(
        std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
            .count());
  }
  std::ranges::sort(times);
  fmt::print("{:.1f}\n", times[times.size() / 2]);
  return 0;
} catch (...) {
  return 1;
}
