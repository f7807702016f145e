#pragma once

#include <string>

#include "app/viewer/input.hpp"
#include "core/picture/draw/theme.hpp"

namespace locus {

/// Dear ImGui's context, input and drawing. It works in points, like the layout.
class Gui {
public:
  Gui();
  Gui(const Gui&) = delete;
  Gui& operator=(const Gui&) = delete;
  ~Gui();

  void take(const Input& input, const Modifiers& modifiers) const;
  [[nodiscard]] static bool hasOpenList();
  [[nodiscard]] static bool wantsKeyboard();

  void beginFrame(ImageSize window, double density, const Theme& theme, double seconds);
  static void endFrame();

private:
  void loadFont();

  double density_ = 0;
  std::string language_;  ///< Whose letters are loaded.
  std::string font_;      ///< ImGui wants the bytes writable.
};

}  // namespace locus
