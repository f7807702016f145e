#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include <imgui.h>

#include "app/viewer/viewer.hpp"
#include "core/base/color.hpp"

// One ImGui widget for each kind of control.

namespace locus {

inline ImVec2 toImgui(Vec2 point) {
  return {static_cast<float>(point.x), static_cast<float>(point.y)};
}

inline ImVec4 toImgui(Color color) {
  return ImColor(color.red, color.green, color.blue, color.alpha);
}

/// What the user did to a control: gave it a value or pressed it, or moved its slider.
struct Change {
  std::string id;
  std::variant<std::string, double> value;
};

/// Draws controls, and collects the changes. They are applied after the frame, since a change
/// outdates the list of controls.
class Widgets {
public:
  /// `width` is that of the control with its label, or 0 for the rest of the line.
  void show(const Control& control, float width = 0);
  /// One below the other, but with neighbouring buttons side by side.
  void showAll(std::span<const Control> controls);

  /// Whether Escape was pressed for this frame, which closes a list or abandons a field.
  void setEscaped(bool escaped) { escaped_ = escaped; }
  [[nodiscard]] bool isEscaped() const { return escaped_; }
  void applyChanges(Viewer& viewer);
  /// Applies what is being typed, before a key changes the scene or the window closes.
  void finishTyping(Viewer& viewer);

private:
  void showField(const Control& control, float width);
  void showSlider(const Control& control, float width);
  void showChoice(const Control& control);
  void showTabs(const Control& control);
  void showList(const Control& control);

  /// The text of a field while it is being edited, by the control's id. ImGui reports an edit only
  /// if the text differs from what it was handed, so it must be handed what was typed.
  std::map<std::string, std::string> typing_;
  std::vector<Change> changes_;
  bool escaped_ = false;
  std::string listChoice_;  ///< A list scrolls to its choice when that changes.
};

/// Wrapped, and never read as a format.
void paragraph(const std::string& text, std::optional<Color> color = std::nullopt);

}  // namespace locus
