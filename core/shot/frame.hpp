#pragma once

#include "core/shot/shot.hpp"

namespace locus {

/// A frame of reference.
enum class Frame : std::uint8_t { Lab, CentreOfMass };

constexpr auto choiceNames(Frame /*type*/) {
  return std::to_array<std::string_view>({"lab", "centre-of-mass"});
}

/// The directions in which the balls leave. A ball that is at rest has none.
struct Directions {
  std::optional<Angle> striker;
  std::optional<Angle> target;
  std::optional<Angle> separation;
};

inline Directions directionsIn(Frame frame, const Setup& setup, const Shot& shot) {
  if (frame == Frame::Lab) return {shot.strikerAngle(), shot.targetAngle(), shot.separation()};
  if (length(shot.strikerVelocity - shot.targetVelocity) < headOnOffset * setup.closingSpeed())
    return {};
  const Vec2 striker = shot.strikerVelocity - setup.velocityOfCentre();
  const Vec2 target = shot.targetVelocity - setup.velocityOfCentre();
  return {heading(striker), heading(target),
          shot.separation() ? std::optional(angleBetween(striker, target)) : std::nullopt};
}

}  // namespace locus
