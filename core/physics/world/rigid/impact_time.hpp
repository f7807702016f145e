#pragma once

#include "core/physics/motion.hpp"

/// The true time until two things in free flight touch while approaching; infinity if they never
/// do. Things that touch or overlap already hit as soon as they begin to close.
namespace locus {

/// `relative` and `acceleration` are of one ball from the other. Only `horizon` ahead is searched.
double timeToBall(const Motion& relative, Vec2 acceleration, double reach, double horizon);

/// `speed` and `acceleration` are positive away from the wall.
double timeToWall(double gap, double speed, double acceleration);

}  // namespace locus
