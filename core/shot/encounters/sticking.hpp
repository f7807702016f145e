#pragma once

#include "core/shot/encounter.hpp"

namespace locus {

/// Balls that join at first touch, and move on as one body.
std::unique_ptr<const Encounter> encounterUnder(Sticky law, const Setup& setup);

}  // namespace locus
