#pragma once

#include "core/tracks/measure/collision.hpp"

namespace locus::fit {

/// Whether the pucks move along one line before and after the hit. Either their velocities or their
/// marks may show it: noise scatters the marks, and a glider that rocks on its track has a sideways
/// velocity although its path is straight.
bool isAlongOneLine(const Track& striker, const Track& target, const Collision& hit);

}  // namespace locus::fit
