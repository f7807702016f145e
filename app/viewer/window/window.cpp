#include "app/viewer/window/window.hpp"

#include <algorithm>
#include <chrono>
#include <ostream>
#include <thread>

#include <SFML/System/Err.hpp>

#include "app/terminal.hpp"
#include "app/viewer/window/screen.hpp"

namespace locus {

void showWindow(Viewer& viewer, DesktopHost& host, Shading shading, AutosaveFile& autosave) {
  using namespace std::chrono_literals;
  using Clock = std::chrono::steady_clock;
  using Seconds = std::chrono::duration<double>;
  constexpr int framesToSettle = 3;  // ImGui shows some results of input a frame or two late.
  constexpr auto frameTime = 16667us;

  sf::err().rdbuf(
      nullptr);  // Its remarks, such as on vertical sync, are nothing a user can act on.
  Screen screen(viewer, host, shading);
  int unsettled = framesToSettle;
  Clock::time_point lastTick = Clock::now();
  Clock::time_point lastFrame = lastTick;
  constexpr auto autosaveInterval = 500ms;
  Clock::time_point lastAutosave = lastTick;
  while (!viewer.done()) {
    const Clock::time_point now = Clock::now();
    const bool wasPlaying = viewer.lab().playing();
    const bool moved = viewer.advance(Seconds(now - lastTick).count());
    lastTick = now;
    if (screen.takeInput() || wasPlaying != viewer.lab().playing()) unsettled = framesToSettle;
    if (viewer.done() ||
        (now - lastAutosave > autosaveInterval && !viewer.history().isInGesture())) {
      lastAutosave = now;
      if (autosave.update()) unsettled = framesToSettle;
    }
    if (moved || unsettled > 0) {
      screen.drawFrame(Seconds(now - lastFrame).count());
      lastFrame = now;
      unsettled = std::max(0, unsettled - 1);
    }
    std::this_thread::sleep_until(now + frameTime);  // Not every display has a vertical sync.
  }
}

}  // namespace locus
