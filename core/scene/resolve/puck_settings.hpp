#pragma once

#include "core/scene/settings/settings.hpp"
#include "core/tracks/fit/measurement.hpp"

namespace locus {

/// The masses of measured pucks, and their radii if any were given.
Pucks makePucks(const Settings& settings);

}  // namespace locus
