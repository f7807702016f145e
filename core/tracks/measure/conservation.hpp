#pragma once

#include "core/tracks/measure/measurement.hpp"

namespace locus::fit {

/// How the pucks' total momentum and kinetic energy change in a hit. The striker's mass is the unit
/// of mass, and spin is not counted.
struct Conservation {
  Vec2 momentumBefore;
  double momentumMagnitudes = 0;  ///< The sum of the magnitudes of the two momenta before.
  Vec2 momentumChange;
  double momentumError = 0;  ///< The standard error of the change in momentum.
  double energyBefore = 0;
  double energyChange = 0;
  double energyError = 0;  ///< The standard error of the change in energy.
};

Conservation conservationOf(const Collision& hit, const Pucks& pucks);

}  // namespace locus::fit
