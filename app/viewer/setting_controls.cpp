// The controls that follow from the table of settings.

#include "app/viewer/lab.hpp"
#include "core/base/overloaded.hpp"
#include "core/scene/settings/setting_lists.hpp"
#include "core/scene/settings/setting_text.hpp"

namespace locus {
namespace {

/// Significant digits in a field.
constexpr int shownDigits = 6;

/// The table is there or not, so the slider's left end takes it away.
void allowNoCloth(Control& control, std::optional<double> value) {
  if (!value) {
    control.text = absentText;
    control.slider.position = 0;
  }
  control.slider.textAt = [number = control.slider.textAt](double at) {
    return parseNumber(number(at)) == 0 ? std::string(absentText) : number(at);
  };
}

std::string_view textOfNoValue(const SettingSpec& spec) {
  const bool mayBeAbsent = spec.panel == Panel::Predict || spec.is(&Settings::lightSpeed);
  return mayBeAbsent ? absentText : automaticText;
}

/// Only a shot on a table has a cut.
void listWhatVaries(Control& control, Subject subject) {
  for (const SettingSpec* one : variableSpecs()) {
    if (subject != Subject::Run && one->field == Field(&Settings::cut)) continue;
    control.choices.emplace_back(one->name);
    control.choiceLabels.push_back(tr(one->label));
  }
}

}  // namespace

Controls Lab::controls() {
  Controls all;
  const Settings derived = derivedSettings();
  for (const SettingSpec& spec : settingTable()) {
    if (spec.panel != Panel::None && offers(spec)) all.push_back(controlFor(spec, derived));
  }
  addOwnControls(all);
  for (Control& control : all) {
    if (control.dimension != Dimension::None) control.unit = unitOf(control.dimension);
  }
  return all;
}

ShownUnit Lab::unitOf(Dimension dimension) const {
  return makeAppearance(settings_).units.shown(dimension, 0);
}

Control Lab::controlFor(const SettingSpec& spec, const Settings& derived) {
  // A setting that has no meaning just now is greyed out, and keeps its value for when it has.
  const bool applies = subject() == Subject::Recordings || spec.appliesIf(chosen_.settings);
  const bool isSwept = varies(settings_) && &spec == &variedSpec(*settings_.vary, "");
  const Settings& shown = applies ? settings_ : chosen_.settings;
  Control control{.id = std::string(spec.name),
                  .label = std::string(spec.label),
                  .kind = ControlKind::TextField,
                  .panel = spec.panel,
                  .help = std::string(spec.help),
                  .enabled = applies && !isSwept,
                  .dimension = spec.dimension,
                  .set = [this, &spec](std::string_view text) { edit(spec.field, text); }};
  const auto fillIn = Overloaded{
      [&](Setting<double> Settings::* field) {
        const std::optional<double> value =
            (shown.*field).automatic ? std::nullopt : (shown.*field).value;
        const double usual = (derived.*field).value.value_or(1);
        control.text = value ? rough(*value, shownDigits) : std::string(textOfNoValue(spec));
        const std::optional<SliderRange> ends =
            sliderRange(spec, (original_.settings.*field).automatic || (shown.*field).automatic
                                  ? usual
                                  : (original_.settings.*field).value.value_or(usual));
        if (!ends) return;
        control.kind = ControlKind::Slider;
        control.slider = sliderOver(*ends, value.value_or(usual));
        if (field == &Settings::cloth) allowNoCloth(control, value);
      },
      [&](Setting<bool> Settings::* field) {
        control.kind = ControlKind::Switch;
        control.text = *(shown.*field) ? "true" : "false";
      },
      [&]<class T>(Setting<T> Settings::* field) {
        if constexpr (Choice<T>) {
          control.kind = ControlKind::Choice;
          control.text =
              nameOf((shown.*field).value.value_or((derived.*field).value.value_or(T{})));
          for (const std::string_view name : choiceNames(T{})) control.choices.emplace_back(name);
        } else {
          control.text = givenText(shown, spec).value_or(std::string(spec.defaultText));
        }
      }};
  std::visit(fillIn, spec.field);
  if (spec.is(&Settings::figure)) {
    control.kind = ControlKind::Choice;
    control.text = figure().name;
    for (const Figure* one : figuresOf({subject()})) control.choices.emplace_back(one->name);
  }
  if (spec.is(&Settings::vary)) {
    control.kind = ControlKind::Choice;
    control.text = variedSpec(*shown.vary, spec.flag()).name;
    listWhatVaries(control, subject());
  }
  return control;
}

std::optional<SliderRange> Lab::sliderRange(const SettingSpec& spec, double middle) const {
  if (const auto* factor = std::get_if<Factor>(&spec.slider)) return around(middle, factor->times);
  if (const auto* ends = std::get_if<Range>(&spec.slider)) return SliderRange{*ends};
  return std::nullopt;
}

}  // namespace locus
