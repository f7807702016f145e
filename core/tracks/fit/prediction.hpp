#pragma once

#include <span>

#include "core/shot/setup.hpp"
#include "core/tracks/measure/measurement.hpp"

namespace locus {

/// Finds how the balls of each shot arrive, from nothing after its hit. That needs the distance at
/// which they touch. It is the median of the other shots', or else `reach`, or the sum of the given
/// radii. Only if none of those suits does a shot use its own, with a warning.
void findArrivals(std::span<Measurement> shots, std::optional<double> reach = {});

/// A measured hit as a shot of the simulation: seen from the target, and turned so that the striker
/// moves along +x. `model` gives the contact, the integrator and the inertia, and `shot` gives the
/// rest.
Setup equivalentSetup(const Measurement& shot, const Setup& model);

/// The shot's arrival, with the outgoing velocities that the simulation gives. Nothing for a miss.
std::optional<HitState> predict(const Measurement& shot, const Setup& model);

/// Where a predicted ball goes, on the table that was measured.
TablePath predictedPath(const Measurement& shot, const BallAtHit& ball);

}  // namespace locus
