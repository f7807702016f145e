#pragma once

#include "core/scene/scene.hpp"

namespace locus {

/// Gives the world its walls, and its table if the scene has cloth, a desk or pockets. Refuses a
/// table that cannot be.
void layOutTable(const Scene& scene, World& world);

}  // namespace locus
