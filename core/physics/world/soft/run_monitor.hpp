#pragma once

#include <mutex>
#include <span>

#include "core/physics/world/simulation.hpp"
#include "core/physics/world/soft/particles.hpp"

namespace locus {

/// Watches a run of soft balls. It stops one that no longer means anything, and notes lesser
/// faults for checks.hpp to report.
class RunMonitor {
public:
  explicit RunMonitor(const World& world);

  /// Returns the kinetic energy, or fails if the integrator has multiplied it many times over.
  [[nodiscard]] double checkEnergy(const Particles& particles, double time);
  /// Takes a sample of the total energy. `motions` are those at the particles' positions.
  void noteEnergy(const Particles& particles, std::span<const Motion> motions,
                  double inTangentialSprings);
  /// Whether a run that is allowed to be unstable has gone as far as numbers can follow it.
  [[nodiscard]] bool hasStopped() const { return diagnostics_.stoppedAt.has_value(); }

  /// A contact whose partners are more than half way to passing through each other.
  struct DeepContact {
    PartnerId first = 0;
    PartnerId second = 0;
    double overlap = 0;
    double passingOverlap = 0;  ///< The overlap at which they pass.
    double approach = 0;        ///< The speed at which the overlap grows.
    double reducedMass = 0;
  };
  /// Fails if the spring cannot stop the approach. Several threads may call this at once.
  void check(const DeepContact& contact, double time);

  [[nodiscard]] const Diagnostics& diagnostics() const { return diagnostics_; }

private:
  void noteInstability(double time);
  void noteWallCrossing(const WallCrossing& crossing, double stiffnessNeeded);

  const World* world_;
  bool damped_;
  double totalAtStart_ = 0;
  double startingEnergy_ = 0;  ///< What can move the balls, apart from their falling.
  bool startsDeep_ = false;
  std::mutex mutex_;  ///< Guards the diagnostics.
  Diagnostics diagnostics_;
};

}  // namespace locus
