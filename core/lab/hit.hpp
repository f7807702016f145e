#pragma once

#include "core/lab/phase.hpp"
#include "core/lab/setup.hpp"
#include "core/lab/touch.hpp"
#include "core/physics/pair/friction_equations.hpp"

namespace locus {

/// What a hit does to the two balls, in the frame of the touch.
struct HitEffect {
  Vec2 kick;  ///< The change of the striker's velocity relative to the target's.
  BothBalls spinChange;
  double verticalKick =
      0;  ///< On cloth: friction's upward impulse on the striker, over the reduced mass.
  double orbitalChange = 0;  ///< See ContactEquations::orbitalChange.
  double contactTime = 0;
  double maxOverlap = 0;
  Grip grip = Grip::None;  ///< Of a rigid hit: sliding if friction reached its limit.
};

HitEffect rigidHit(const Setup& setup, const Touch& touch);

/// Both balls just after a rigid hit.
Snapshot afterRigidHit(const Setup& setup, double offset, const Touch& touch);

FrictionParameters frictionParametersOf(const Setup& setup);

}  // namespace locus
