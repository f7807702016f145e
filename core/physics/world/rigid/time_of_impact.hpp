#pragma once

// Each function gives the time until two things touch while approaching, or infinity if they never
// do. Things that touch or overlap already hit as soon as they begin to approach.

#include "core/physics/motion.hpp"
#include "core/physics/world/walls.hpp"

namespace locus {

/// `relative` and `acceleration` are those of one ball seen from the other. A hit later than
/// `horizon` may be missed, but the horizon never changes the time of a hit that is found.
double timeToBall(const Motion& relative, Vec2 acceleration, double reach, double horizon);

/// `speed` and `acceleration` are positive away from the wall.
double timeToWall(double gap, double speed, double acceleration);

/// For either side and either end. `horizon` is as for a ball.
double timeToSegment(const Motion& ball, Vec2 acceleration, double radius, const Segment& wall,
                     double horizon);

}  // namespace locus
