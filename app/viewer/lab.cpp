#include "app/viewer/lab.hpp"

#include <algorithm>
#include <array>

#include "core/base/overloaded.hpp"
#include "core/scene/resolve/picture_settings.hpp"
#include "core/scene/settings/setting_lists.hpp"
#include "core/scene/settings/setting_text.hpp"

namespace locus {
namespace {

constexpr std::string_view absent = "none";

/// Significant digits in a field.
constexpr int shownDigits = 6;

/// Whether a setting changes only how the results are shown.
bool isOfLook(const SettingSpec& spec) {
  return (spec.topic == Topic::Picture || spec.topic == Topic::Animation) &&
         spec.field != Field(&Settings::compare);
}

/// The table is there or not, so the slider's left end takes it away.
void allowNoCloth(Control& control, std::optional<double> value) {
  if (!value) {
    control.text = absent;
    control.slider.position = 0;
  }
  control.slider.textAt = [number = control.slider.textAt](double at) {
    return parseNumber(number(at)) == 0 ? std::string(absent) : number(at);
  };
}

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
        const std::optional<double> value =
            (draft_.*field).automatic ? std::nullopt : (draft_.*field).value;
        const double usual = (derived.*field).value.value_or(1);
        const bool isGuess = spec.control.panel == Panel::Predict;
        control.text =
            value ? rough(*value, shownDigits) : std::string(isGuess ? absent : automaticText);
        const std::optional<SliderRange> ends =
            sliderRange(spec, (initial_.*field).automatic || (draft_.*field).automatic
                                  ? usual
                                  : (initial_.*field).value.value_or(usual));
        if (!ends) return;
        control.kind = ControlKind::Slider;
        control.slider = sliderOver(*ends, value.value_or(usual));
        if (field == &Settings::cloth) allowNoCloth(control, value);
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
  if (spec.field == Field(&Settings::vary)) {
    control.kind = ControlKind::Choice;
    control.text = variedSpec(*draft_.vary, spec.flag()).name;
    for (const SettingSpec* one : variableSpecs()) control.choices.emplace_back(one->name);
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
  if (spec.field != Field(&Settings::offset) && &spec == &variedSpec(*draft_.vary, ""))
    return false;  // The sweep sets it.
  if (spec.field == Field(&Settings::targetHeading))
    return draft_.targetSpeed.given || *draft_.targetHeading != 0;
  const std::array<Field, 3> ofRebounds{&Settings::restitution, &Settings::friction,
                                        &Settings::tangentialRestitution};
  if (std::holds_alternative<Sticky>(*draft_.contact) &&
      std::ranges::count(ofRebounds, spec.field) > 0)
    return givenText(draft_, spec).has_value();
  if (spec.field == Field(&Settings::roll)) return draft_.cloth.given || draft_.roll.given;
  if (spec.field == Field(&Settings::rollingResistance))
    return draft_.cloth.given || *draft_.rollingResistance > 0;
  if (spec.field == Field(&Settings::tangentialRestitution))
    return !exponentOf(*draft_.contact) || *draft_.tangentialRestitution > 0;
  const std::array<Field, 4> ofSoftContacts{&Settings::allowUnstable, &Settings::stiffness,
                                            &Settings::integrator, &Settings::dt};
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
  text = trimmed(text);
  refusal_.clear();
  try {
    Settings edited = draft_;
    const bool isDefault =
        !spec.isText() &&
        (text == absent || (text == automaticText && field != Field(&Settings::stiffness)));
    if (text.empty() || isDefault) {
      unset(edited, field);
    } else {
      Settings changed = defaultSettings();
      assign(changed, spec, spec.isText() ? std::string(text) : withDecimalPoint(text, spec.flag()),
             spec.flag());
      edited = overridden(edited, changed);
    }
    followEdit(field, edited);
    draft_ = edited;
  } catch (const Error& error) {
    refusal_ = error.what();
    return;
  }
  if (isOfLook(spec)) {
    std::visit([&](auto member) { good_.*member = draft_.*member; }, field);
    return;
  }
  tryDraft();
  if (draftIsTooSoft_ && field != Field(&Settings::stiffness) && field != Field(&Settings::compare))
    stiffen();
}

void Lab::stiffen() {
  assign(draft_, specOf(&Settings::stiffness), automaticText, specOf(&Settings::stiffness).flag());
  tryDraft();
  if (draftProblem_.empty())
    warnings_.emplace_back("the spring was too soft to stop the balls, so --stiffness is now auto");
}

void Lab::tryDraft() {
  draftIsTooSoft_ = false;
  try {
    warnings_ = adopt(draft_);
    good_ = draft_;
    draftProblem_.clear();
    noteEdit();
  } catch (const Error& error) {
    draftProblem_ = error.what();
    draftIsTooSoft_ = dynamic_cast<const TooSoft*>(&error) != nullptr;
  }
}

std::optional<Scene> Lab::snapshot() const {
  std::optional<Scene> now = scene();
  if (!now) return now;
  now->settings = good_;
  now->settings.time = shownSettings().time;
  return now;
}

void Lab::undoably(std::string_view gesture, const std::function<void()>& change) {
  std::optional<Scene> before = snapshot();
  const std::size_t edits = edits_;
  change();
  if (before && edits_ != edits) history_.note(std::move(*before), gesture);
}

/// Takes the physics of `settings`, and leaves the look as it is.
void Lab::take(Settings settings) {
  for (const SettingSpec& spec : settingTable()) {
    if (isOfLook(spec))
      std::visit([&](auto member) { settings.*member = good_.*member; }, spec.field);
  }
  draft_ = std::move(settings);
  refusal_.clear();
  tryDraft();
}

void Lab::stepThroughHistory(Direction direction) {
  const bool back = direction == Direction::Back;
  const std::optional<Scene> present = snapshot();
  if (!present || !(back ? history_.canUndo() : history_.canRedo())) return;
  const Scene next = back ? history_.undo(*present) : history_.redo(*present);
  restore(next);
  take(next.settings);
  restoreTime(next.settings.time.value.value_or(0));
}

void Lab::setAnswerHidden(bool hidden) {
  std::set<Part> parts = makeAppearance(good_).hidden;
  parts.erase(Part::Answer);
  if (hidden) parts.insert(Part::Answer);
  edit(&Settings::hide, writeParts(parts));
  if (hidden) setPlaying(false);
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
