// The part of the page's address after '#'. It holds what differs from the exported scene.

#pragma once

#include "app/viewer/lab.hpp"

namespace locus {

/// Keys and values. A key is a scene key, or `scene` for a built-in scene, or `toml` for a whole
/// scene file, or `recording` for files that only the reader has. `slide` counts the scenes of a
/// lecture from 1. An empty value gives the default.
using Address = std::vector<std::pair<std::string, std::string>>;

Address addressOf(const Lab& lab, const Scene& exported);

/// Refuses an unknown key or a bad value.
Scene sceneAt(const Address& address, const Scene& exported);

}  // namespace locus
