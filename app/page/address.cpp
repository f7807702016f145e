#include "app/page/address.hpp"

#include "core/base/suggestion.hpp"
#include "core/scene/file/library.hpp"
#include "core/scene/file/scene_reader.hpp"
#include "core/scene/file/scene_writer.hpp"
#include "core/scene/settings/setting_lists.hpp"
#include "core/scene/settings/setting_text.hpp"

namespace locus {

namespace {

constexpr std::string_view theSweep = "sweep";

/// Longer addresses are cut short by mail programs and by some browsers.
constexpr std::size_t mostSceneBytes = 60'000;

std::string withoutSettings(Scene scene) {
  scene.settings = defaultSettings();
  return writeScene(scene);
}

Scene builtIn(std::string_view name) {
  if (name == theSweep) return {};
  return readScene(std::string(builtInScene(name).text), std::string(name));
}

Address differences(const Settings& settings, const Settings& from, Address address) {
  for (const SettingSpec& spec : settingTable()) {
    const std::optional<std::string> text = givenText(settings, spec);
    if (text != givenText(from, spec)) address.emplace_back(spec.key(), text.value_or(""));
  }
  return address;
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
  const std::array<Field, 8> always{&Settings::zoom,      &Settings::panX,     &Settings::panY,
                                    &Settings::time,      &Settings::textSize, &Settings::theme,
                                    &Settings::stiffness, &Settings::offset};
  return std::ranges::any_of(always, is) || allows(exported, spec.field) ||
         (affectsShot(spec) && allows(exported, &Settings::contact));
}

}  // namespace

Address addressOf(const Lab& lab, const Scene& exported) {
  const std::optional<Scene> scene = lab.scene();
  if (!scene) return {{"recording", lab.name()}};
  const Settings shown = lab.shownSettings();
  const std::string balls = withoutSettings(*scene);
  if (balls == withoutSettings(exported) && scene->name == exported.name)
    return differences(shown, exported.settings, {});
  const bool isBuiltIn = std::ranges::count(builtInScenes(), scene->name, &BuiltInScene::name) > 0;
  const std::string name = scene->isSweep() && !isBuiltIn ? std::string(theSweep) : scene->name;
  if (scene->isSweep() || isBuiltIn) {
    if (const Scene original = builtIn(name); balls == withoutSettings(original))
      return differences(shown, original.settings, {{"scene", name}});
  }
  if (balls.size() > mostSceneBytes) return {{"recording", name}};
  return differences(shown, defaultSettings(), {{"toml", balls}});
}

Scene sceneAt(const Address& address, const Scene& exported) {
  Scene scene = exported;
  for (const auto& [key, text] : address) {
    if ((key == "scene" || key == "toml") && !allows(exported.settings, ControlGroup::Scene) &&
        !allows(exported.settings, ControlGroup::Edit))
      fail("this page does not offer other scenes");
    if (key == "scene") scene = builtIn(text);
    if (key == "toml") scene = readScene(text, "scene");
    if (key == "recording")
      fail("an address cannot hold the file {}; open it again", inQuotes(text));
  }
  Settings changes = defaultSettings();
  for (const auto& [key, text] : address) {
    if (key == "scene" || key == "toml" || key == "slide") continue;
    const SettingSpec& spec = specNamed(key, "");
    if (!mayChange(exported.settings, spec)) fail("this page does not offer {}", spec.key());
    if (text.empty()) {
      unset(scene.settings, spec.field);
    } else {
      assign(changes, spec, text, spec.flag());
    }
  }
  const Setting<double> offset = scene.settings.offset;
  scene.settings = overridden(scene.settings, changes);
  if (!changes.offset.given)
    scene.settings.offset = offset;  // A new range does not move a paused shot.
  return scene;
}

}  // namespace locus
