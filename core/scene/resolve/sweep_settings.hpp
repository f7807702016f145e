#pragma once

#include <cstddef>
#include <cstdint>

#include "core/base/error.hpp"
#include "core/lab/sweep.hpp"
#include "core/scene/settings/settings.hpp"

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
Sweep makeSweep(const Settings& settings, Purpose purpose, Warnings& warnings);

/// A sweep along any numeric setting, at the offset that `settings` give. A value that is not
/// allowed is refused when its shot is reached.
SweepAxis axisAlong(Setting<double> Settings::* setting, const EvenRange& values,
                    const Settings& settings);

/// The settings that give exactly this sweep, with nothing left to be derived.
Settings explicitSettings(const Sweep& sweep);

}  // namespace locus
