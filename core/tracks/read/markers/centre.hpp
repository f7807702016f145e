#pragma once

#include <optional>

#include "core/tracks/read/markers/rigid_body.hpp"

/// Where on a rigid body of markers the puck's centre is, in the axes of the body's shape.
namespace locus {

/// The point that moves in straight lines while the body turns freely, if it turns enough to show
/// one. `partner` is a marker on the other puck, or null; it shows when the two are stuck together.
std::optional<Vec2> centreFromMotion(const RigidBody& body, const Track* partner);

/// The point that the other markers stand around, if the shape has one.
std::optional<Vec2> centreFromShape(const RigidBody& body);

}  // namespace locus
