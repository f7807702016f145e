#pragma once

#include "core/shot/setup.hpp"
#include "core/tracks/measure/measurement.hpp"

namespace locus {

/// A measured hit as a shot of the simulation: seen from the target, and turned so that the striker
/// moves along +x. It is made from the paths before the hit alone.
struct EquivalentShot {
  Setup setup;
  double offset = 0;
  Vec2 direction;       ///< Of the shot's +x, in the recording.
  Vec2 targetVelocity;  ///< Before the hit, in the recording.
};

/// `model` gives the contact, the integrator and the inertia, and `shot` gives the rest.
EquivalentShot equivalentShot(const Measurement& shot, const Setup& model);

/// Simulates it, and gives the velocities in the recording's axes.
PredictedVelocities predict(const Measurement& shot, const Setup& model);

}  // namespace locus
