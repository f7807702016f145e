#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/base/read_file.hpp"
#include "core/scene/scene.hpp"

namespace locus {

/// A scene file from core/scene/built_in.
struct BuiltInScene {
  std::string_view name;
  std::string_view summary;  ///< Its opening comment's first line.
  std::string_view text;
};

std::vector<BuiltInScene> builtInScenes();

/// Refuses a name that is not built in, and lists those that are.
BuiltInScene builtInScene(std::string_view name);

/// By its name, or nothing.
std::optional<Scene> findBuiltInScene(std::string_view name);

/// The scene's settings, without any words of a built-in scene that changes have made untrue. Its
/// title and names hold for its own balls, and its note for its own physics.
Settings withoutOutdatedWords(const Scene& scene);

/// The file of that name if there is one, and otherwise the built-in scene. "-" is standard input.
Scene openScene(const std::string& name, const FileReader& read = readFile);

}  // namespace locus
