#pragma once

#include <string>

#include "core/scene/scene.hpp"

namespace locus {

/// Reads the bytes of a scene file. Every refusal starts with `name`, the line and the column.
Scene readScene(std::string_view bytes, const std::string& name);

/// The same for a file that the user chose, which is refused if it is blank.
Scene readSceneFile(std::string_view bytes, const std::string& name);

}  // namespace locus
