#pragma once

#include "core/shot/encounter.hpp"

namespace locus {

// A setup in the terms of theory.hpp, which knows nothing of setups.

inline theory::Hit hitOf(const Setup& setup, double offset) {
  return {offset, setup.reach(), setup.striker.mass / setup.target.mass};
}

inline theory::SpinningHit spinningHitOf(const Setup& setup, double offset) {
  const Friction friction = setup.material.friction();
  return {hitOf(setup, offset),
          setup.speed,
          {setup.striker.radius, setup.target.radius},
          {setup.striker.spin, setup.target.spin},
          setup.inertia,
          setup.material.restitution(),
          friction.coefficient,
          friction.tangentialRestitution,
          setup.cloth ? std::optional(setup.cloth->roll) : std::nullopt};
}

/// Without friction the spins keep their energy, which makes any loss a smaller part of the whole.
inline theory::Prediction withSpinsUnchanged(theory::Prediction prediction, const Setup& setup) {
  prediction.energyChange *= setup.striker.mass * square(setup.speed) / 2 / setup.energy();
  return prediction;
}

}  // namespace locus
