#pragma once

#include "core/tracks/measure/collision.hpp"

namespace locus {

/// Finds and fits the hits of a recording.
///
/// 1. meetings.hpp finds where two tracks come close and both turn.
/// 2. path_fit.hpp fits each motion of path_model.hpp to the marks there.
/// 3. hits.cpp keeps the fit with the least cost, if it shows that the balls pushed each other.
///
/// measurement.hpp then derives the angle and the restitution. The tuned numbers are in tuning.hpp.

/// What the user says about the motion.
struct MotionHints {
  std::optional<TableMotion> motion;
  double rollingInertia = sphereInertia;
};

/// Every hit between two tracks of one run: run by run, and in order of time.
std::vector<Collision> findHits(const Recording& recording, const MotionHints& hints = {});

/// The balls as they come to the distance `reach`, from the marks before that alone. Their outgoing
/// velocities are not set. Nothing if they would not come so close.
std::optional<HitState> arrivalAt(const Collision& hit, double reach);

}  // namespace locus
