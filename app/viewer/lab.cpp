#include "app/viewer/lab.hpp"

#include <algorithm>

#include "core/picture/picture_settings.hpp"
#include "core/scene/file/library.hpp"
#include "core/scene/settings/setting_lists.hpp"
#include "core/scene/settings/setting_text.hpp"

namespace locus {
namespace {

/// The model for recordings is rigid without saying so, so all of its settings apply.
Scene inForce(Scene scene, Subject subject) {
  if (subject != Subject::Recordings) scene.settings = applicable(withoutOutdatedWords(scene));
  return scene;
}

/// The cursor holds these while the lab is open, so as settings they would go out of date.
void dropCursor(Settings& settings) {
  unset(settings, {&Settings::time});
  if (!varies(settings) && !settings.striker.given) unset(settings, {&Settings::offset});
}

}  // namespace

void Lab::open() {
  warnings_ = adopt(original_);
  keep(original_);
  pointAt(original_.settings);
}

void Lab::keep(Scene scene) {
  checkPicture(scene.settings, subject());
  dropCursor(scene.settings);
  settings_ = inForce(scene, subject()).settings;
  chosen_ = std::move(scene);
  problem_.clear();
}

void Lab::apply(Scene scene) {
  checkPicture(scene.settings, subject());
  warnings_ = adopt(inForce(scene, subject()));
  keep(std::move(scene));
}

void Lab::take(Scene scene) {
  apply(std::move(scene));
  noteEdit();
}

void Lab::takeStiffer(Scene scene) {
  const SettingSpec& stiffness = specOf(&Settings::stiffness);
  assign(scene.settings, stiffness, automaticText, stiffness.flag());
  take(std::move(scene));
  warnings_.push_back(tr("the spring was too soft to stop the balls, so --stiffness is now auto"));
}

void Lab::show(const Scene& scene) {
  take(scene);
  pointAt(scene.settings);
}

void Lab::reset() {
  deselect();
  show(original_);
}

std::optional<Scene> Lab::scene() const {
  Scene saved = chosen_;
  unset(saved.settings, fieldsWhere([this](const SettingSpec& spec) { return isSetAside(spec); }));
  saved.settings = withoutOutdatedWords(saved);
  return saved;
}

bool Lab::isSetAside(const SettingSpec& spec) const {
  const bool cameUnused = !spec.appliesIf(original_.settings) &&
                          givenText(chosen_.settings, spec) == givenText(original_.settings, spec);
  return isGiven(chosen_.settings, spec.field) && !spec.appliesIf(chosen_.settings) && !cameUnused;
}

Warnings Lab::warnings() const {
  Warnings all = warnings_;
  std::string unused;
  for (const SettingSpec& spec : settingTable()) {
    if (isSetAside(spec)) addItem(unused, ", ", spec.flag());
  }
  if (!unused.empty()) all.push_back(tr("not used with these settings, but kept: {list}", unused));
  return all;
}

Figures Lab::sideFigures() const {
  Figures others = figuresOf({subject()});
  std::erase(others, &figure());
  return others;
}

void Lab::set(std::string_view id, std::string_view text) {
  for (const Control& control : controls()) {
    if (control.id == id) control.set(text);
  }
}

void Lab::edit(const Field& field, std::string_view text) {
  const SettingSpec& spec = specOf(field);
  text = trimmed(text);
  Settings edited = chosen_.settings;
  const bool isStiffness = field == Field(&Settings::stiffness);
  const bool isDefault =
      !spec.isText() && (text == absentText || (text == automaticText && !isStiffness));
  if (text.empty() || isDefault) {
    unset(edited, {field});
  } else {
    Settings changed = defaultSettings();
    assign(changed, spec, spec.isText() ? std::string(text) : withDecimalPoint(text, spec.flag()),
           spec.flag());
    edited = overridden(edited, changed);
  }
  followEdit(field, edited);
  Scene scene = chosen_;
  scene.settings = edited;
  if (effectOf(spec) != Effect::Simulation) {
    keep(std::move(scene));
    if (spec.effect == Effect::Labels) noteEdit();
    return;
  }
  try {
    take(scene);
  } catch (const TooSoft&) {
    if (isStiffness || field == Field(&Settings::compare)) throw;
    takeStiffer(scene);
  }
}

void Lab::store(Document& document) const {
  document.screen = screen();
  EditedScene& scene = document.scenes.front();
  scene.chosen = std::make_shared<const Scene>(chosen_);
  scene.cursor = cursor();
  scene.isPlaying = playing();
}

void Lab::load(const Document& document) {
  Scene scene = *document.scenes.front().chosen;
  scene.settings = withOwnView(scene.settings);
  apply(std::move(scene));
  moveTo(document.scenes.front().cursor);
}

std::vector<Field> Lab::viewFields() const {
  return fieldsWhere([this](const SettingSpec& spec) { return effectOf(spec) == Effect::View; });
}

Settings Lab::withOwnView(Settings settings) const {
  copySettings(viewFields(), chosen_.settings, settings);
  return settings;
}

void Lab::setAnswerHidden(bool hidden) {
  std::set<Part> parts = makeAppearance(settings_).hidden;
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

void Lab::adoptView(const Settings& from) {
  for (Settings* settings : {&chosen_.settings, &settings_})
    copySettings(viewFields(), from, *settings);
}

void Lab::refresh() {
  const Cursor now = cursor();
  const bool wasPlaying = playing();
  warnings_ = adopt(inForce(chosen_, subject()));
  moveTo(now);
  setPlaying(wasPlaying);
}

}  // namespace locus
