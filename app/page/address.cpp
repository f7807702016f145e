#include "app/page/address.hpp"

#include "app/viewer/recording_lab.hpp"
#include "app/viewer/viewer.hpp"
#include "core/base/suggestion.hpp"
#include "core/scene/file/library.hpp"
#include "core/scene/file/scene_reader.hpp"
#include "core/scene/file/scene_writer.hpp"
#include "core/scene/settings/setting_lists.hpp"
#include "core/scene/settings/setting_text.hpp"

namespace locus {

namespace {

constexpr std::string_view theSweep = "sweep";

std::string withoutSettings(Scene scene) {
  scene.settings = defaultSettings();
  return writeScene(scene);
}

Scene builtIn(std::string_view name) {
  if (name == theSweep) return {};
  return readScene(builtInScene(name).text, std::string(name));
}

bool isOfScene(std::string_view key) {
  return key == "scene" || key == "toml" || key == "name" || key == "original";
}

Address differences(const Settings& settings, const Settings& from, Address address) {
  for (const SettingSpec& spec : settingTable()) {
    const std::optional<std::string> text = givenText(settings, spec);
    if (text != givenText(from, spec)) address.emplace_back(spec.key(), text.value_or(""));
  }
  return address;
}

bool setsAtMostTheLanguage(const Address& address) {
  return std::ranges::all_of(address, [](const auto& entry) { return entry.first == "language"; });
}

bool isBare(const Scene& exported) {
  return exported.isSweep() &&
         setsAtMostTheLanguage(differences(exported.settings, defaultSettings(), {}));
}

/// Whether the page opens on the Aim screen.
bool opensOnAim(const Address& address, const Scene& exported) {
  return setsAtMostTheLanguage(address) && isBare(exported);
}

/// A teacher's choice of controls holds for the address too. The view can always be moved.
bool mayChange(const Settings& exported, const SettingSpec& spec) {
  const auto is = [&](const Field& field) { return spec.field == field; };
  if (is(&Settings::hide))
    return allows(exported, ControlGroup::Answer) || allows(exported, spec.field);
  if (is(&Settings::compare) && allows(exported, ControlGroup::Pin)) return true;
  if (varies(exported) &&
      (is(&Settings::from) || is(&Settings::to) || is(variedSpec(*exported.vary, "").field)))
    return true;
  // These follow from playing, or from a change to another control.
  const std::array<Field, 9> always{&Settings::language, &Settings::zoom,      &Settings::panX,
                                    &Settings::panY,     &Settings::time,      &Settings::textSize,
                                    &Settings::theme,    &Settings::stiffness, &Settings::offset};
  return std::ranges::any_of(always, is) || allows(exported, spec.field) ||
         (affectsShot(spec) && allows(exported, &Settings::contact));
}

/// Applies those of the address's settings that a page with the `offered` controls allows.
void applySettings(const Address& address, const Settings& offered, Settings& settings) {
  Settings changes = defaultSettings();
  for (const auto& [key, text] : address) {
    if (isOfScene(key) || key == "slide" || key == "recording") continue;
    const SettingSpec& spec = specNamed(key, "");
    if (!mayChange(offered, spec)) fail("this page does not offer {}", spec.key());
    if (text.empty()) {
      unset(settings, spec.field);
    } else {
      assign(changes, spec, text, spec.flag());
    }
  }
  const Setting<double> offset = settings.offset;
  settings = overridden(settings, changes);
  if (!changes.offset.given) settings.offset = offset;  // A new range does not move a paused shot.
}

}  // namespace

bool isSameScene(const Scene& one, const Scene& other) {
  return one.name == other.name && one.hasSameThings(other) &&
         differences(one.settings, other.settings, {}).empty();
}

Address addressOf(const Lab& lab, const Scene& exported) {
  if (const auto* recordings = dynamic_cast<const RecordingLab*>(&lab)) {
    Address files;
    for (const std::string& path : recordings->paths()) files.emplace_back("recording", path);
    return differences(lab.settings(), defaultSettings(), files);
  }
  const Scene& scene = lab.chosen();
  const Settings shown = lab.shownSettings();
  if (lab.isSimple())
    return differences(shown, defaultSettings(),
                       isBare(exported) ? Address{} : Address{{"scene", std::string(theSweep)}});
  if (scene.hasSameThings(exported) && scene.name == exported.name) {
    Address changes = differences(shown, exported.settings, {});
    if (opensOnAim(changes, exported)) changes.emplace_back("screen", "sweep");
    return changes;
  }
  if (const std::optional<Scene> builtIn = findBuiltInScene(scene.name);
      builtIn && scene.hasSameThings(*builtIn))
    return differences(shown, builtIn->settings, {{"scene", scene.name}});
  // The scene loses its name here, and with that the means to tell which words still hold.
  Scene nameless = scene;
  nameless.settings = shown;
  return differences(withoutOutdatedWords(nameless), defaultSettings(),
                     {scene.isSweep() ? Address::value_type{"scene", theSweep}
                                      : Address::value_type{"toml", withoutSettings(scene)}});
}

Address originOf(const Lab& lab, const Scene& exported) {
  const Scene& original = lab.original();
  if (lab.subject() == Subject::Recordings || lab.isSimple() ||
      (isSameScene(original, exported) && lab.chosen().hasSameThings(original)))
    return {};
  return {{"name", original.name}, {"original", writeScene(original)}};
}

Destination destinationOf(const Address& address, const Scene& exported) {
  Scene scene = exported;
  std::optional<Scene> original;
  std::string name;
  bool isOwnFile = false;
  std::vector<std::string> recordings;
  for (const auto& [key, text] : address) {
    if (isOfScene(key) && !allows(exported.settings, ControlGroup::Scene) &&
        !allows(exported.settings, ControlGroup::Edit))
      fail("this page does not offer other scenes");
    if (key == "scene") scene = builtIn(text);
    if (key == "toml") scene = readScene(text, "scene");
    if (key == "name") name = text;
    if (key == "original") original = readScene(text, name);
    if (key == "recording") {
      scene = {};
      recordings.push_back(text);
    }
    if (key == "unshared") fail("this scene was too large for an address; ask for its scene file");
    isOwnFile |= key == "toml";
  }
  if (!original && !isOwnFile) original = scene;
  applySettings(address, recordings.empty() ? exported.settings : defaultSettings(),
                scene.settings);
  if (opensOnAim(address, exported)) scene.settings.screen.set(ScreenName::Aim);
  scene = forItsScreen(scene);
  if (original) copySetting(&Settings::screen, scene.settings, original->settings);
  if (!original || original->isSweep() != scene.isSweep()) {
    original = scene;
    original->settings = applicable(scene.settings);
  }
  scene.name = original->name;
  return {*original, scene, recordings};
}

}  // namespace locus
