#include "app/viewer/lab.hpp"

#include <algorithm>
#include <array>

#include "core/base/overloaded.hpp"
#include "core/scene/settings/setting_text.hpp"

namespace locus {
namespace {

constexpr std::string_view automatic = "auto";
constexpr std::string_view absent = "none";

/// Significant digits in a field.
constexpr int shownDigits = 6;

}  // namespace

Controls Lab::controls() {
  Controls all;
  const Settings derived = derivedSettings();
  for (const SettingSpec& spec : settingTable()) {
    if (spec.control.panel != Panel::None && offers(spec)) all.push_back(controlFor(spec, derived));
  }
  addOwnControls(all);
  return all;
}

Control Lab::controlFor(const SettingSpec& spec, const Settings& derived) {
  Control control{.id = std::string(spec.name),
                  .label = std::string(spec.control.label),
                  .kind = ControlKind::TextField,
                  .panel = spec.control.panel,
                  .help = std::string(spec.help),
                  .enabled = enables(spec),
                  .set = [this, &spec](std::string_view text) { edit(spec.field, text); }};
  const auto fillIn = Overloaded{
      [&](Setting<double> Settings::* field) {
        const std::optional<double> value = (draft_.*field).value;
        const double usual = (derived.*field).value.value_or(1);
        control.text = value ? rough(*value, shownDigits) : automatic;
        const std::optional<SliderRange> ends =
            sliderRange(spec, (initial_.*field).value.value_or(usual));
        if (!ends) return;
        control.kind = ControlKind::Slider;
        control.slider = sliderOver(*ends, value.value_or(usual));
        if (field != &Settings::cloth) return;
        // The table is there or not, so the slider's left end takes it away.
        if (!value) {
          control.text = absent;
          control.slider.position = 0;
        }
        control.slider.textAt = [number = control.slider.textAt](double at) {
          return parseNumber(number(at)) == 0 ? std::string(absent) : number(at);
        };
      },
      [&](Setting<bool> Settings::* field) {
        control.kind = ControlKind::Switch;
        control.text = *(draft_.*field) ? "true" : "false";
      },
      [&]<class T>(Setting<T> Settings::* field) {
        if constexpr (Choice<T>) {
          control.kind = ControlKind::Choice;
          control.text =
              nameOf((draft_.*field).value.value_or((derived.*field).value.value_or(T{})));
          for (const std::string_view name : choiceNames(T{})) control.choices.emplace_back(name);
        } else {
          control.text = givenText(draft_, spec).value_or(std::string(spec.defaultText));
        }
      }};
  std::visit(fillIn, spec.field);
  if (spec.field == Field(&Settings::figure)) {
    control.choices.clear();
    for (const Figure figure : figures()) control.choices.emplace_back(nameOf(figure));
  }
  return control;
}

std::optional<SliderRange> Lab::sliderRange(const SettingSpec& spec, double middle) const {
  const ControlSpec& shown = spec.control;
  if (shown.sliderFactor > 0) return around(middle, shown.sliderFactor);
  return shown.sliderRange.most > 0 ? std::optional(SliderRange{shown.sliderRange}) : std::nullopt;
}

// A setting that has a value but no meaning stays enabled, so that it can be put right.
bool Lab::enables(const SettingSpec& spec) const {
  if (spec.field == Field(&Settings::roll)) return draft_.cloth.given || draft_.roll.given;
  if (spec.field == Field(&Settings::rollingResistance))
    return draft_.cloth.given || *draft_.rollingResistance > 0;
  if (spec.field == Field(&Settings::tangentialRestitution))
    return !exponentOf(*draft_.contact) || *draft_.tangentialRestitution > 0;
  const std::array<Field, 3> ofSoftContacts{&Settings::stiffness, &Settings::integrator,
                                            &Settings::dt};
  return exponentOf(*draft_.contact) || std::ranges::count(ofSoftContacts, spec.field) == 0;
}

void Lab::set(std::string_view id, std::string_view text) {
  refusal_.clear();
  for (const Control& control : controls()) {
    if (control.id != id) continue;
    try {
      control.set(text);
    } catch (const Error& error) {
      refusal_ = error.what();
    }
  }
}

void Lab::edit(const Field& field, std::string_view text) {
  const SettingSpec& spec = specOf(field);
  const auto copy = [&](const Settings& from, Settings& to) {
    std::visit([&](auto member) { to.*member = from.*member; }, field);
  };
  text = trimmed(text);
  refusal_.clear();
  try {
    if (text.empty() || ((text == automatic || text == absent) && !spec.isText())) {
      copy(defaultSettings(), draft_);
    } else {
      Settings changed = defaultSettings();
      assign(changed, spec, spec.isText() ? std::string(text) : withDecimalPoint(text, spec.flag()),
             spec.flag());
      draft_ = overridden(draft_, changed);
    }
  } catch (const Error& error) {
    refusal_ = error.what();
    return;
  }
  if (spec.topic == Topic::Picture || spec.topic == Topic::Animation) {
    copy(draft_, good_);
  } else {
    tryDraft();
  }
}

void Lab::tryDraft() {
  try {
    warnings_ = adopt(draft_);
    good_ = draft_;
    draftProblem_.clear();
  } catch (const Error& error) {
    draftProblem_ = error.what();
  }
}

void Lab::moveCamera(const Camera& camera) {
  const auto move = [&](Setting<double> Settings::* field, double value) {
    const Range range = specOf(field).range;
    const bool usual = value == *(defaultSettings().*field);
    edit(field, usual ? "" : exact(std::clamp(value, range.least, range.most)));
  };
  move(&Settings::zoom, camera.zoom);
  move(&Settings::panX, camera.pan.x);
  move(&Settings::panY, camera.pan.y);
}

void Lab::reset() {
  draft_ = initial_;
  refusal_.clear();
  tryDraft();
}

}  // namespace locus
