#pragma once

#include <string>

#include "core/scene/scene.hpp"

namespace locus {

/// A scene file that reads back as exactly this scene.
std::string writeScene(const Scene& scene);

}  // namespace locus
