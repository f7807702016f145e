#pragma once

#include "core/scene/resolve/shot_settings.hpp"
#include "core/scene/settings/setting_lists.hpp"
#include "core/shot/sweep.hpp"

namespace locus {

/// From settings to a sweep that can be run. Only a picture has comparisons.
Sweep makeSweep(const Settings& settings, Purpose purpose, Warnings& warnings);

/// The value of a variation that a still picture shows: the one that was given, even outside the
/// range. Failing that it is the default if the sweep covers it, or else the middle one.
double shownValue(const Settings& settings, const Variation& variation);

/// The settings that give exactly this sweep, which was made from `given`, with nothing left to be
/// derived that is the same for every shot.
Settings explicitSettings(const Sweep& sweep, const Settings& given);

/// The values of a sweep: `usual`, but for the ends and the spacing that the settings give.
EvenRange rangeOf(const Settings& settings, Range usual);

/// As in "mass 2, roll 0".
std::string labelOf(const Changes& changes);

/// For a sweep of two balls, which knows only offsets.
Settings withCutAsOffset(Settings settings);

}  // namespace locus
