#pragma once

#include "core/shot/encounter.hpp"

namespace locus {

/// Smooth, elastic, rigid balls near the speed of light, with the target at rest.
std::unique_ptr<const Encounter> relativisticImpulse(const Setup& setup);

}  // namespace locus
