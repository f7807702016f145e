#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <utility>

#include "core/physics/motion.hpp"
#include "core/shot/setup.hpp"

namespace locus {

/// Both balls of a shot at one time.
struct Snapshot {
  double time = 0;
  Motion striker;
  Motion target;
  double force = 0;  ///< Along the line of centres; 0 for rigid balls, whose hit is an impulse.
  double storedEnergy = 0;     ///< In the contact's springs.
  double tangentialForce = 0;  ///< Positive where it opposes a positive slip.
  Grip grip = Grip::None;
};

/// On cloth a phase is named after the ball that is least near to rest.
enum class PhaseKind : std::uint8_t { Flight, Contact, Joined, Slide, Roll, Rest };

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

inline Motion centreOfMass(const Setup& setup, const Snapshot& moment) {
  const double share = setup.target.mass / setup.totalMass();
  const Motion& striker = moment.striker;
  return {striker.position + (moment.target.position - striker.position) * share,
          striker.velocity + (moment.target.velocity - striker.velocity) * share};
}

/// Of the balls' motion from place to place.
inline double kineticEnergy(const Setup& setup, const Snapshot& balls) {
  return setup.kineticEnergyOf(setup.striker, balls.striker.velocity) +
         setup.kineticEnergyOf(setup.target, balls.target.velocity);
}

inline double rotationalEnergy(const Setup& setup, const Snapshot& balls) {
  const auto of = [&](const Body& body, const Motion& ball) {
    return setup.inertia * body.mass *
           (square(body.radius * ball.spin) + squaredLength(ball.rolling)) / 2;
  };
  return of(setup.striker, balls.striker) + of(setup.target, balls.target);
}

}  // namespace locus
