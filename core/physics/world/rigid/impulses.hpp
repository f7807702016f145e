#pragma once

#include <cstdint>
#include <span>

#include "core/math/vec2.hpp"

namespace locus {

/// Two bodies that may push each other but not pull.
struct Constraint {
  std::uint32_t first = 0;
  std::uint32_t second = 0;
  Vec2 normal;              ///< Unit, from the second body to the first.
  double leastParting = 0;  ///< The speed apart that they must have afterwards.
  double impulse = 0;       ///< In: a guess, not yet applied. Out: what was applied.
  double change = 0;        ///< Scratch: in the last sweep.
  double trend = 0;         ///< Scratch: the direction of search.
};

struct Bodies {
  std::span<Vec2> velocity;
  std::span<const double> inverseMass;

  [[nodiscard]] double parting(const Constraint& pair) const {
    return dot(velocity[pair.first] - velocity[pair.second], pair.normal);
  }

  void apply(const Constraint& pair, double impulse) const {
    velocity[pair.first] += pair.normal * (impulse * inverseMass[pair.first]);
    velocity[pair.second] -= pair.normal * (impulse * inverseMass[pair.second]);
  }
};

/// Applies the least impulses that meet all the constraints at once, by projected Gauss-Seidel with
/// conjugate-gradient steps between the sweeps (Silcowitz-Hansen and others, 2010); without those,
/// a heavy ball on a light one needs as many sweeps as their ratio of masses. It stops once no
/// speed changes by more than `tolerance` in a sweep.
void satisfy(std::span<Constraint> constraints, const Bodies& bodies, double tolerance,
             std::size_t mostSweeps);

}  // namespace locus
