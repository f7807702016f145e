#pragma once

#include <string>

#include "core/scene/scene.hpp"

namespace locus {

/// A TOML string.
std::string tomlText(std::string_view text);

/// A line for each of the wanted settings that was given.
std::string settingLines(const Settings& settings, bool (*isWanted)(const SettingSpec&));

/// A scene file that reads back as exactly this scene.
std::string writeScene(const Scene& scene);

}  // namespace locus
