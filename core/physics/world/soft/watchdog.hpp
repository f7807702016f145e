#pragma once

#include "core/physics/world/soft/swarm.hpp"

namespace locus {

/// Stops a soft run that no longer means anything, and says why.
class Watchdog {
public:
  explicit Watchdog(const World& world);

  /// Fails if the integrator has made energy many times over.
  void checkEnergy(const Swarm& swarm, double time) const;

  /// A contact more than half way through.
  struct DeepContact {
    PartnerId first = 0;
    PartnerId second = 0;
    double overlap = 0;
    double through = 0;  ///< The overlap at which the partners pass each other.
    double energy = 0;   ///< Kinetic, of their approach.
  };

  /// Fails if the spring cannot stop the approach.
  void check(const DeepContact& contact, double time) const;

private:
  const World* world_;
  double budget_ = 0;  ///< The energy there is to move balls with, apart from their falling.
  bool startsDeep_ = false;
};

}  // namespace locus
