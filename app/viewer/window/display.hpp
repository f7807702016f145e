#pragma once

namespace locus {

/// A connection of our own to the X server, for what SFML does not tell us.
class DisplayLink {
public:
  /// Refuses unless an OpenGL window can be opened. SFML would abort or crash instead.
  DisplayLink();
  DisplayLink(const DisplayLink&) = delete;
  DisplayLink& operator=(const DisplayLink&) = delete;
  ~DisplayLink();

  /// Xlib's Display.
  [[nodiscard]] void* handle() const { return display_; }
  void watch(unsigned long window);
  /// Asks the window manager, which keeps the window and its OpenGL context. SFML would make new
  /// ones.
  void toggleFullScreen(unsigned long window);

  /// Whether a part of the watched window has come into view since the last call.
  bool uncovered();

  /// If the keyboard's present layout has no Latin letters: what the key that types `letter` would
  /// type on a US keyboard. Otherwise 0.
  [[nodiscard]] char32_t latinLetterFor(char32_t letter) const;

private:
  void* display_;  ///< Xlib's Display, whose header must not spread.
};

}  // namespace locus
