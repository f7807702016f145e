#pragma once

#include "core/shot/encounter.hpp"

namespace locus {

/// Points that push or pull each other at any distance. Their speed, offset and angles are those at
/// infinity.
std::unique_ptr<const Encounter> forceAtDistance(const Setup& setup);

template <DistanceLaw Law>
std::unique_ptr<const Encounter> encounterUnder(Law /*law*/, const Setup& setup) {
  return forceAtDistance(setup);
}

}  // namespace locus
