#include "app/cli/inputs.hpp"

#include "app/terminal.hpp"
#include "core/base/language.hpp"
#include "core/base/text.hpp"
#include "core/scene/file/library.hpp"
#include "core/scene/resolve/physics_settings.hpp"
#include "core/scene/resolve/sweep_settings.hpp"
#include "core/scene/settings/setting_text.hpp"

namespace locus {

std::vector<Scene> scenesFor(const Arguments& arguments) {
  std::vector<Scene> scenes(arguments.operands.empty() ? 1 : 0);
  for (const std::string& name : arguments.operands) {
    if (lowerCase(name).ends_with(".csv"))
      fail("{} is a table, not a scene; 'locus measure' reads tracks, and draws them with -o",
           inQuotes(name));
    scenes.push_back(openScene(name));
  }
  for (Scene& scene : scenes) {
    scene.settings = overridden(scene.settings, arguments.settings);
    if (scene.isSweep()) scene.settings = withCutAsOffset(scene.settings);
    scene.settings = withoutOutdatedWords(scene);
    if (scene.settings.language.given) setLanguage(*scene.settings.language);
    static_cast<void>(
        figureIn(scene.settings));  // A misspelt one is refused even where none is drawn.
  }
  return scenes;
}

Scene sceneFor(const Arguments& arguments) {
  return std::move(scenesFor(arguments).front());
}

SweepJob sweepJob(const Arguments& arguments, const Scene& scene) {
  const Settings& flags = arguments.settings;
  if (flags.offset.given && !varies(scene.settings) &&
      (flags.from.given || flags.to.given || flags.step.given || flags.count.given))
    fail(
        "--offset picks one shot, so it cannot go with --from, --to, --step or --count, unless "
        "--vary names another number");
  if (!scene.isSweep()) {
    fail(
        "{} is a many-ball scene, not a sweep; use 'locus run', or on a table name a --striker and "
        "a --target",
        inQuotes(scene.name));
  }
  const Settings& settings = scene.settings;
  Warnings warnings;
  const Sweep sweep = makeSweep(settings, Purpose::Table, warnings);
  warn(warnings);
  return {settings, sweep, makeThreads(settings)};
}

}  // namespace locus
