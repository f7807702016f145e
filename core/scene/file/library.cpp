#include "core/scene/file/library.hpp"

#include <filesystem>
#include <system_error>

#include "core/base/assets.hpp"
#include "core/base/error.hpp"
#include "core/base/limits.hpp"
#include "core/base/read_file.hpp"
#include "core/base/text.hpp"
#include "core/scene/file/scene_reader.hpp"
#include "core/scene/settings/setting_lists.hpp"
#include "core/scene/settings/setting_text.hpp"

namespace locus {

std::vector<BuiltInScene> builtInScenes() {
  constexpr std::string_view extension = ".toml";
  std::vector<BuiltInScene> scenes;
  for (const auto& [name, text] : allAssets()) {
    if (!name.ends_with(extension)) continue;
    scenes.push_back({name.substr(0, name.size() - extension.size()),
                      text.substr(2, text.find('\n') - 2), text});
  }
  return scenes;
}

BuiltInScene builtInScene(std::string_view name) {
  std::vector<std::string_view> names;
  for (const BuiltInScene& scene : builtInScenes()) {
    if (scene.name == lowerCase(name)) return scene;
    names.push_back(scene.name);
  }
  fail("there is no scene {}; expected a file, or the built-in {}", inQuotes(name),
       alternatives(names));
}

std::optional<Scene> findBuiltInScene(std::string_view name) {
  for (const BuiltInScene& scene : builtInScenes()) {
    if (scene.name == lowerCase(name)) return readScene(scene.text, std::string(name));
  }
  return std::nullopt;
}

Settings withoutOutdatedWords(const Scene& scene) {
  Settings settings = scene.settings;
  const std::optional<Scene> builtIn = findBuiltInScene(scene.name);
  if (!builtIn) return settings;
  const auto isKept = [&](const SettingSpec& spec) {
    return givenText(settings, spec) == givenText(builtIn->settings, spec) &&
           &spec != &variedSpec(*settings.vary, "");
  };
  const bool sameBalls = scene.members == builtIn->members && isKept(specOf(&Settings::mass)) &&
                         isKept(specOf(&Settings::targetMass));
  const bool samePhysics =
      sameBalls && std::ranges::all_of(settingTable(), [&](const SettingSpec& spec) {
        return !affectsShot(spec) || spec.topic == Topic::Offsets || isKept(spec);
      });
  const auto dropUnless = [&](bool holds, const Field& words) {
    if (!holds && isKept(specOf(words))) unset(settings, {words});
  };
  dropUnless(sameBalls, &Settings::title);
  dropUnless(sameBalls, &Settings::names);
  dropUnless(samePhysics, &Settings::note);
  return settings;
}

Scene openScene(const std::string& name, const FileReader& read) {
  if (name == "-") return readSceneFile(read("/dev/stdin", limits::sceneBytes), name);
  std::error_code error;
  const bool looksLikeAPath = name.find_first_of("./") != std::string::npos;
  if (looksLikeAPath || std::filesystem::is_regular_file(name, error)) {
    return readSceneFile(read(name, limits::sceneBytes), name);
  }
  return readScene(builtInScene(name).text, name);
}

}  // namespace locus
