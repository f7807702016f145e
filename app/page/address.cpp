#include "app/page/address.hpp"

#include "core/base/suggestion.hpp"
#include "core/scene/file/library.hpp"
#include "core/scene/file/scene_reader.hpp"
#include "core/scene/file/scene_writer.hpp"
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

const SettingSpec& specWithKey(std::string key) {
  std::ranges::replace(key, '_', '-');
  std::vector<std::string_view> names;
  for (const SettingSpec& spec : settingTable()) {
    if (spec.name == key) return spec;
    names.push_back(spec.name);
  }
  const std::optional<std::string_view> meant = suggestionFor(key, names);
  fail("unknown key {}; {}", inQuotes(key),
       meant ? fmt::format("did you mean '{}'?", specWithKey(std::string(*meant)).key())
             : "expected a scene key, such as mass");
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
    if (key == "scene") scene = builtIn(text);
    if (key == "toml") scene = readScene(text, "scene");
    if (key == "recording")
      fail("an address cannot hold the file {}; open it again", inQuotes(text));
  }
  Settings changes = defaultSettings();
  for (const auto& [key, text] : address) {
    if (key == "scene" || key == "toml") continue;
    const SettingSpec& spec = specWithKey(key);
    if (text.empty()) {
      std::visit([&](auto field) { scene.settings.*field = defaultSettings().*field; }, spec.field);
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
