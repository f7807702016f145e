#include "core/scene/file/library.hpp"

#include <filesystem>
#include <system_error>

#include "core/base/assets.hpp"
#include "core/base/error.hpp"
#include "core/base/limits.hpp"
#include "core/base/read_file.hpp"
#include "core/base/text.hpp"
#include "core/scene/file/scene_reader.hpp"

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

Scene openScene(const std::string& name, const FileReader& read) {
  std::error_code error;
  const bool looksLikeAPath = name.find_first_of("./") != std::string::npos;
  if (looksLikeAPath || std::filesystem::is_regular_file(name, error)) {
    return readScene(read(name, limits::sceneBytes), name);
  }
  return readScene(std::string(builtInScene(name).text), name);
}

}  // namespace locus
