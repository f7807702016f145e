#pragma once

#include "core/physics/world/world.hpp"

namespace locus {

/// What bounds the time step of a world.
struct Scales {
  double fastest = 0;  ///< The speed that a ball has, or can gain by falling or from an overlap.
  /// The shortest contact to expect, or less if a ball could cross a small one sooner. Infinite if
  /// nothing will ever move.
  double contactTime = 0;
  /// Gives velocities within about 1e-3 through an elastic contact, and 5e-3 through a damped one.
  double safeStep = 0;
};

/// `storedEnergy` is the most that any one contact holds at the start.
Scales scalesOf(const World& world, double storedEnergy);

}  // namespace locus
