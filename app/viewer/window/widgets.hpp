#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <imgui.h>

#include "app/viewer/viewer.hpp"
#include "core/base/choice.hpp"

/// The rows that the panels are made of.
namespace locus {

inline ImVec2 toImgui(Vec2 point) {
  return {static_cast<float>(point.x), static_cast<float>(point.y)};
}

inline ImVec4 toImgui(Color color) {
  return ImColor(color.red, color.green, color.blue, color.alpha);
}

/// Starts a window that fills `area` and has no frame. Ends with ImGui::End.
void beginArea(const char* name, const Rect& area, ImGuiWindowFlags more = 0);

/// Wrapped, and never read as a format.
void paragraph(const std::string& text, std::optional<Color> color = std::nullopt);
void section(const char* heading);
void rowLabel(std::string_view label);

/// A field that gives its text once the user has finished with it.
std::optional<std::string> typedEntry(const char* id, const std::string& shown, float width);

/// A label, a slider and a field. Gives the text of a new value. A range above zero is logarithmic.
std::optional<std::string> sliderRow(std::string_view label, double value, Range range,
                                     const std::string& shown);

struct Scrub {
  double value = 0;  ///< The number if it was typed, and otherwise how far along the slider is.
  bool typed = false;
};

/// A slider over a fraction from 0 to 1, beside a field for the number that it stands for.
std::optional<Scrub> scrubRow(std::string_view label, double fraction, double shown,
                              float width = 0);

/// A slider for a setting, whose value is `current` if the draft leaves it to be derived.
void settingSlider(Lab& lab, std::string_view label, Setting<double> Settings::* field, Range range,
                   double current = 0);

/// `factor` either way from `middle`.
Range around(double middle, double factor);

std::optional<std::string_view> chooser(std::string_view label, std::string_view current,
                                        std::span<const std::string_view> names);

template <Choice T>
void settingChooser(Lab& lab, std::string_view label, Setting<T> Settings::* field,
                    const T& current = {}) {
  const T shown = (lab.draft().*field).value.value_or(current);
  if (const auto name = chooser(label, nameOf(shown), choiceNames(shown))) lab.edit(field, *name);
}

void actionButton(Viewer& viewer, const char* label, Action action, float width = 0);

}  // namespace locus
