#include "app/viewer/controls.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "core/math/round_number.hpp"
#include "core/scene/settings/setting_text.hpp"

namespace locus {
namespace {

/// Significant digits of a value from a slider. Finer ones are typed.
constexpr int sliderDigits = 2;

/// A student's words for the terms of the settings table.
std::string_view studentsLabel(const Control& control) {
  if (control.label == "Restitution" && control.kind != ControlKind::Readout)
    return translatable("Bounciness (restitution)");
  return control.label == "Offset" ? translatable("Aim (offset)") : std::string_view(control.label);
}

std::optional<std::string_view> labelOf(std::string_view flag, const Controls& controls) {
  if (const auto found = std::ranges::find(controls, flag, &Control::flag); found != controls.end())
    return found->label;
  if (const auto found = std::ranges::find(controls, flag, &Control::id); found != controls.end())
    return studentsLabel(*found);
  for (const SettingSpec& spec : settingTable()) {
    if (spec.name == flag) return spec.label;
  }
  return std::nullopt;
}

}  // namespace

PanelStyle styleOf(Panel panel) {
  static const std::map<Panel, PanelStyle> styles{
      {Panel::Question, {translatable("Before you go on")}},
      {Panel::Screens, {translatable("Screens")}},
      {Panel::Playback, {translatable("Playback")}},
      {Panel::Verdict, {translatable("Verdict")}},
      {Panel::Recordings, {translatable("Recordings")}},
      {Panel::Scene, {translatable("Scene")}},
      {Panel::Stroke, {translatable("Stroke")}},
      {Panel::Balls, {translatable("Balls")}},
      {Panel::Video, {translatable("Correct the video")}},
      {Panel::Contact, {translatable("Contact")}},
      {Panel::Results, {translatable("Results")}},
      {Panel::Report, {translatable("Report")}},
      {Panel::Tools, {translatable("Tools")}},
      {Panel::Ball, {translatable("Edit a ball")}},
      {Panel::Reading, {translatable("Reading the file"), true}},
      {Panel::Camera, {translatable("Perspective"), true}},
      {Panel::Walls, {translatable("Walls and gravity"), true}},
      {Panel::Target, {translatable("Moving target"), true}},
      {Panel::Spin, {translatable("Spin and cloth"), true}},
      {Panel::Offsets, {translatable("What is swept"), true}},
      {Panel::Predict, {translatable("Predict and compare"), true}},
      {Panel::Time, {translatable("Stiffness and time steps"), true}},
      {Panel::Picture, {translatable("Picture and labels"), true}},
      {Panel::Present, {translatable("Presenting"), true}},
      {Panel::Homework, {translatable("Homework"), true}},
      {Panel::Save, {translatable("Save"), true}},
  };
  return panel == Panel::None ? PanelStyle{} : styles.at(panel);
}

Slider sliderOver(SliderRange ends, double value) {
  const auto [range, scale] = ends;
  const bool logarithmic = scale == SliderScale::Logarithmic;
  const auto scaled = [=](double number) { return logarithmic ? std::log(number) : number; };
  const double least = scaled(range.least);
  const double span = scaled(range.most) - least;
  const double position = (scaled(value) - least) / span;
  return {position > 0 ? lesser(position, 1.0) : 0, [=](double at) {
            const double number = least + span * at;
            if (logarithmic) return rough(std::exp(number), sliderDigits);
            return rough(roundedTo(number, span / 100), 6);  // So that zero can be hit exactly.
          }};
}

SliderRange around(double middle, double factor) {
  return {{middle / factor, middle * factor}, SliderScale::Logarithmic};
}

Control& Controls::textField(std::string id, std::string label, Panel panel, std::string help,
                             std::string text, std::function<void(std::string_view)> set) {
  return emplace_back(Control{.id = std::move(id),
                              .label = std::move(label),
                              .kind = ControlKind::TextField,
                              .panel = panel,
                              .text = std::move(text),
                              .help = std::move(help),
                              .set = std::move(set)});
}

Control& Controls::button(std::string id, std::string label, Panel panel, std::string help,
                          std::function<void()> press) {
  textField(std::move(id), std::move(label), panel, std::move(help), "",
            [press = std::move(press)](std::string_view) { press(); });
  back().kind = ControlKind::Button;
  return back();
}

Control& Controls::toggle(std::string id, std::string label, Panel panel, std::string help, bool on,
                          std::function<void(bool)> set) {
  textField(std::move(id), std::move(label), panel, std::move(help), on ? "true" : "false",
            [set = std::move(set)](std::string_view text) { set(text == "true"); });
  back().kind = ControlKind::Switch;
  return back();
}

Control& Controls::numberSlider(const std::string& id, std::string label, Panel panel,
                                std::string help, double value, SliderRange shown, Range allowed,
                                std::function<void(double)> set) {
  // What rounding leaves of a zero, such as 2e-13 for a ball at rest, is shown as zero.
  constexpr double negligible = 1e-9;  // Of the slider's range.
  if (shown.scale == SliderScale::Linear &&
      abs(value) < negligible * (shown.range.most - shown.range.least))
    value = 0;
  textField(id, std::move(label), panel, std::move(help), rough(value, 5),
            [id, allowed, set = std::move(set)](std::string_view text) {
              set(typedNumber(allowed, text, "--" + id));
            });
  back().kind = ControlKind::Slider;
  back().slider = sliderOver(shown, value);
  return back();
}

Control& Controls::choice(std::string id, std::string label, Panel panel, std::string help,
                          const std::vector<std::string>& names, std::size_t chosen,
                          std::function<void(std::size_t)> set) {
  textField(std::move(id), std::move(label), panel, std::move(help), names.at(chosen),
            [names, set = std::move(set)](std::string_view text) {
              if (contains(names, text)) set(indexIn(names, text));
            });
  back().kind = ControlKind::Choice;
  back().choices = names;
  return back();
}

Control& Controls::readout(std::string id, std::string label, std::string text, Panel panel) {
  textField(std::move(id), std::move(label), panel, "", std::move(text), {}).kind =
      ControlKind::Readout;
  return back();
}

std::string withDecimalPoint(std::string_view typed, const std::string& place) {
  constexpr std::string_view trueMinus = "−";
  constexpr std::string_view digits = "0123456789";
  std::string text(trimmed(typed));
  if (text.starts_with(trueMinus)) text.replace(0, trueMinus.size(), "-");
  const std::size_t comma = text.find(',');
  if (comma == std::string::npos) return text;
  std::string pointed = std::string(text).replace(comma, 1, ".");
  if (!parseNumber(pointed)) return text;  // It is refused later, as it was typed.
  if (localNumber(pointed) == text) return pointed;
  const std::size_t first = text.find_first_of(digits);
  if (text.size() == comma + 4 && text.find_first_not_of(digits, comma + 1) == std::string::npos &&
      first < comma && comma - first <= 3 && text[first] != '0') {
    failAt(place,
           "the comma in {typed} could mark decimals or thousands; type {decimal} or {whole}",
           inQuotes(text), pointed, std::string(text).erase(comma, 1));
  }
  return pointed;
}

double typedNumber(Range allowed, std::string_view typed, const std::string& place) {
  return numberIn(allowed, withDecimalPoint(typed, place), place);
}

std::string inSceneUnits(std::string_view typed, const Control& control) {
  typed = trimmed(typed);
  const std::size_t end = typed.find_last_of("0123456789") + 1;
  const std::string_view unit = trimmed(typed.substr(end));
  const std::string place = "“" + tr(studentsLabel(control)) + "”";
  const std::optional<double> number = parseNumber(withDecimalPoint(typed.substr(0, end), place));
  if (!number || unit == "." || (unit.empty() && control.unit.size == 1)) return std::string(typed);
  const std::optional<double> from = sizeInSi(unit, control.dimension);
  const std::optional<double> to = sizeInSi(control.unit.name, control.dimension);
  const bool converts = !unit.empty() && unit != control.unit.name;
  if (converts && !(from && to))
    failAt(place,
           to ? translatable("the unit {typed} is not allowed; expected one such as {unit}")
              : translatable("the unit {typed} cannot be converted, since these numbers have no "
                             "known unit; type the number alone"),
           inQuotes(unit), control.unit.name);
  constexpr int digits = 12;  // So that rounding in the conversion does not show.
  return rough(*number * control.unit.size * (converts ? *from / *to : 1), digits);
}

std::string inWordsOfControls(std::string_view message, const Controls& controls) {
  std::string text;
  for (std::size_t at = message.find("--"); at != std::string_view::npos; at = message.find("--")) {
    const std::size_t end =
        std::min(message.find_first_not_of("-abcdefghijklmnopqrstuvwxyz", at), message.size());
    // What the user typed stands in quotes, and stays as it is.
    const bool startsWord =
        at == 0 || message[at - 1] == ' ' || static_cast<unsigned char>(message[at - 1]) > 127;
    const auto label =
        startsWord ? labelOf(message.substr(at + 2, end - at - 2), controls) : std::nullopt;
    text += label ? fmt::format("{}“{}”", message.substr(0, at), tr(*label))
                  : std::string(message.substr(0, end));
    message.remove_prefix(end);
  }
  return text + std::string(message);
}

Control translated(Control control) {
  control.label = control.unit.titled(tr(studentsLabel(control)));
  if (const std::optional<double> number = parseNumber(control.text);
      number && control.unit.size != 1)
    control.text = rough(*number / control.unit.size, 5);
  control.help = tr(control.help);
  for (std::size_t i = control.choiceLabels.size(); i < control.choices.size(); ++i)
    control.choiceLabels.push_back(tr(control.choices[i]));
  if (control.choices.empty()) control.text = localNumber(control.text);
  if (control.kind == ControlKind::Choice && !contains(control.choices, control.text))
    control.text = tr(control.text);
  return control;
}

}  // namespace locus
