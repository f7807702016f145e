#pragma once

#include <optional>

#include "core/math/angle.hpp"

/// What mechanics predicts, without simulating. This shares no code with the engine, so that their
/// agreement means something; a test checks the includes.
namespace locus::theory {

/// A hit on a resting ball, with 0 < |offset| < reach.
struct Hit {
  double offset = 0;
  double reach = 0;
  double massRatio = 1;  ///< Striker over target.
};

struct Prediction {
  Angle striker;
  Angle target;
  double energyChange = 0;  ///< Relative to the starting energy.

  [[nodiscard]] Angle separation() const { return apart(striker, target); }
};

/// The closed form for rigid balls.
Prediction rigid(const Hit& hit, double restitution);

/// An elastic contact with force = stiffness x overlap^exponent.
struct Potential {
  double stiffness = 0;
  double exponent = 1;
  double energy = 0;  ///< Of the relative motion: reduced mass x speed^2 / 2.
};

/// The classical scattering integral.
Prediction elastic(const Hit& hit, const Potential& potential);

}  // namespace locus::theory
