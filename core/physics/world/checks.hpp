#pragma once

#include "core/base/error.hpp"
#include "core/physics/world/invariants.hpp"
#include "core/physics/world/simulation.hpp"
#include "core/physics/world/world.hpp"

namespace locus {

/// How far a run's total energy has moved. Neither number depends on where the origin is.
struct EnergyDrift {
  double change = 0;
  double scale = 0;  ///< The energy that has been in motion or in springs, to judge the change by.

  [[nodiscard]] double relative() const { return scale > 0 ? change / scale : 0; }
};

EnergyDrift energyDrift(const Invariants& start, const Invariants& now,
                        const Diagnostics& diagnostics);

/// What has gone wrong in a run so far, and what would mend it. Every command and both front ends
/// take their warnings from here.
Warnings runWarnings(const World& world, const Invariants& start, const Invariants& now,
                     const Diagnostics& diagnostics);

}  // namespace locus
