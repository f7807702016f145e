// The settings that sweeps and many-ball scenes share.

#pragma once

#include "core/base/error.hpp"
#include "core/base/parallel.hpp"
#include "core/physics/contact.hpp"
#include "core/physics/dot_spacing.hpp"
#include "core/scene/settings/settings.hpp"

namespace locus {

inline constexpr double usualSceneDuration = 10;
inline constexpr double usualDots = 50;  ///< In the duration.

Material makeMaterial(const Settings& settings);

/// `duration` is the one to use if the settings give none.
DotSpacing makeDotSpacing(const Settings& settings, double duration, double mostDots);

/// Refuses a given `dt` that cannot resolve a contact lasting `contactTime`, and warns of a coarse
/// one. Either way it names the `safe` step. Returns whether the step runs only because it may be
/// unstable.
bool checkStep(const Settings& settings, double contactTime, double safe, Warnings& warnings);

Threads makeThreads(const Settings& settings);

}  // namespace locus
