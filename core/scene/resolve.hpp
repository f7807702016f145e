#pragma once

#include <cstddef>
#include <cstdint>

#include "core/base/error.hpp"
#include "core/lab/sweep.hpp"
#include "core/scene/settings.hpp"
#include "core/tracks/measurement.hpp"

/// From settings to things that can be run: defaults are derived, and what does not fit together is
/// refused with the setting to change.
namespace locus {

/// A table with `offset` set holds that one shot. A picture keeps the whole range around it.
enum class Purpose : std::uint8_t { Table, Picture };

/// The defaults that follow from other settings.
inline double usualDistance(const Setup& setup) {
  return 10 * setup.reach() / 3;
}
inline double usualDuration(const Setup& setup) {
  return 5 * setup.distance / setup.speed;
}
inline constexpr double usualSceneDuration = 10;
inline constexpr double usualDots = 50;  ///< In the duration.

Sweep makeSweep(const Settings& settings, Purpose purpose, Warnings& warnings);

Material makeMaterial(const Settings& settings);

/// `duration` is the one to use if the settings give none.
Dotting makeDotting(const Settings& settings, double duration, double mostDots);

/// Refuses a given `dt` that cannot resolve a contact lasting `contactTime`, and warns of a coarse
/// one. Either way it names the `safe` step.
void checkStep(const Setting<double>& dt, double contactTime, double safe, Warnings& warnings);

/// Refuses the figures and frames that only a sweep has.
void checkWorldPicture(const Settings& settings);

/// Measured shots have two figures. Several are shown as `angles` unless the settings say
/// otherwise.
Settings forMeasuredPicture(Settings settings, std::size_t shots);

/// The masses of measured pucks, and their radii if any were given.
Pucks makePucks(const Settings& settings);

Appearance makeAppearance(const Settings& settings);

Threads makeThreads(const Settings& settings);

/// The settings that give exactly this sweep, with nothing left to be derived.
Settings spelledOut(const Sweep& sweep);

}  // namespace locus
