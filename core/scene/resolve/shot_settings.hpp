#pragma once

#include "core/base/error.hpp"
#include "core/scene/settings/settings.hpp"

namespace locus {

/// A table with `offset` set holds that one shot. A picture keeps the whole range around it.
enum class Purpose : std::uint8_t { Table, Picture };

/// The defaults that follow from other settings.
inline double usualDistance(const Setup& setup) {
  return 10 * greater(setup.reach(), setup.range()) / 3;
}
inline double usualDuration(const Setup& setup) {
  return 5 * setup.distance / setup.closingSpeed();
}

/// Derives the defaults, and refuses what does not fit together with the setting to change.
Setup makeSetup(const Settings& settings, Purpose purpose, Warnings& warnings);

/// The time steps in one head-on contact; 0 for rigid balls.
double stepsPerContact(const Setup& setup);

/// Refuses a distance at which the balls would overlap at the start of a shot at this offset.
void checkApart(const Settings& settings, const Setup& setup, double offset);

/// Refuses an attraction head-on.
void checkNotFalling(const Setup& setup, double offset);

}  // namespace locus
