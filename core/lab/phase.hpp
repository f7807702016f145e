#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <utility>

#include "core/physics/motion.hpp"

namespace locus {

/// Both balls of a shot at one time.
struct Snapshot {
  double time = 0;
  Motion striker;
  Motion target;
  double force = 0;  ///< Along the line of centres; 0 for rigid balls, whose hit is an impulse.
  double storedEnergy = 0;
};

enum class PhaseKind : std::uint8_t { Flight, Contact };

/// A part of a shot in which the balls obey one law of motion. It begins where the one before ends.
struct Phase {
  PhaseKind kind{};
  double ends = infinity;
  /// Fills in snapshots whose times are set, and rise, and lie within the phase.
  std::function<void(std::span<Snapshot>)> sample;
};

/// A phase whose state at any time has a closed form.
inline Phase closedFormPhase(PhaseKind kind, double ends, std::function<Snapshot(double)> at) {
  return {kind, ends, [at = std::move(at)](std::span<Snapshot> snapshots) {
            for (Snapshot& snapshot : snapshots) snapshot = at(snapshot.time);
          }};
}

}  // namespace locus
