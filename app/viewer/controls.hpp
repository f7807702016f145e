#pragma once

// Controls as data. The window and the page each only draw this list, and send changes back by id.

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/image.hpp"
#include "core/base/language.hpp"
#include "core/scene/settings/settings.hpp"
#include "core/tracks/finding.hpp"

namespace locus {

/// What a field shows for a setting that has no value.
inline constexpr std::string_view absentText = "none";

enum class ControlKind : std::uint8_t { Slider, TextField, Choice, Switch, Button, Readout, List };

constexpr auto choiceNames(ControlKind /*type*/) {
  return std::to_array<std::string_view>(
      {"slider", "field", "choice", "switch", "button", "readout", "list"});
}

/// A slider always has a field beside it, in which a value can be typed exactly.
struct Slider {
  double position = 0;                        ///< From 0 to 1.
  std::function<std::string(double)> textAt;  ///< The value at a position, as it would be typed.
};

/// What a list shows beside the label of one choice.
struct ListEntry {
  std::string detail;
  std::optional<Quality> quality;
  std::shared_ptr<const Image> thumbnail;  ///< It may be null.
};

struct Control {
  std::string id;  ///< For a setting, the name of its flag.
  std::string label;
  ControlKind kind{};
  Panel panel{};
  std::string text;  ///< The value as it would be typed; "true" or "false" for a switch.
  std::string help;
  std::vector<std::string> choices;
  std::vector<std::string> choiceLabels = {};  ///< What is shown for each choice, once translated.
  Slider slider;
  bool enabled = true;
  /// For a quantity. `text` and `set` are in the scene's own units, and the user reads and types
  /// it in `unit`.
  Dimension dimension = Dimension::None;
  ShownUnit unit = {};
  std::optional<Quality> quality = {};  ///< For a verdict.
  std::vector<ListEntry> entries = {};  ///< One for each choice of a list.
  /// For a button, the flag that it sets, so that a message about that flag can name the button.
  std::optional<std::string_view> flag = {};
  /// Takes a new value, or for a button any text. Throws Error for a value that is not allowed.
  std::function<void(std::string_view)> set;

  /// Whether it is its screen's one main button.
  [[nodiscard]] bool isMain() const {
    return id == "remedy" || id == "use-corners" ||
           (panel == Panel::Playback && (id == "play" || id == "shoot" || id == "open-video"));
  }
};

/// How a group of controls is shown.
struct PanelStyle {
  std::string_view heading;
  bool folded = false;  ///< Whether it starts closed, which keeps the first screen simple.
};

PanelStyle styleOf(Panel panel);

enum class SliderScale : std::uint8_t { Linear, Logarithmic };

struct SliderRange {
  Range range;
  SliderScale scale = SliderScale::Linear;
};

/// From `middle` divided by `factor` to `middle` times `factor`, logarithmically.
SliderRange around(double middle, double factor);

/// A slider that gives round values.
Slider sliderOver(SliderRange ends, double value);

/// Each of its functions adds one control, and returns it for further changes.
struct Controls : std::vector<Control> {
  Control& button(std::string id, std::string label, Panel panel, std::string help,
                  std::function<void()> press);
  Control& toggle(std::string id, std::string label, Panel panel, std::string help, bool on,
                  std::function<void(bool)> set);
  Control& textField(std::string id, std::string label, Panel panel, std::string help,
                     std::string text, std::function<void(std::string_view)> set);
  /// `set` is given the place of the name that was chosen.
  Control& choice(std::string id, std::string label, Panel panel, std::string help,
                  const std::vector<std::string>& names, std::size_t chosen,
                  std::function<void(std::size_t)> set);
  /// The slider covers `shown`, and any number in `allowed` can be typed.
  Control& numberSlider(const std::string& id, std::string label, Panel panel, std::string help,
                        double value, SliderRange shown, Range allowed,
                        std::function<void(double)> set);
  Control& readout(std::string id, std::string label, std::string text,
                   Panel panel = Panel::Results);
};

/// A number as people type it: with a decimal point or a decimal comma, and with either minus sign.
/// Refuses one such as 1,000, whose comma could also mark thousands.
std::string withDecimalPoint(std::string_view typed, const std::string& place);

/// The same, read and checked against `allowed`.
double typedNumber(Range allowed, std::string_view typed, const std::string& place);

/// What was typed into a quantity's field, such as "12.5 mm", in the scene's own units. Text that
/// does not start with a number is left as it is.
std::string inSceneUnits(std::string_view typed, const Control& control);

/// With its words in the current language, and its number in that and in its unit.
Control translated(Control control);

/// A message of the core with each flag, such as --dt, replaced by the label of its control.
std::string inWordsOfControls(std::string_view message, const Controls& controls);

}  // namespace locus
