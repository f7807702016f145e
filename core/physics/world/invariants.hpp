#pragma once

#include <span>
#include <vector>

#include "core/physics/world/world.hpp"

namespace locus {

struct Invariants {
  double kinetic = 0;  ///< Of motion from place to place.
  double rotational = 0;
  double gravitational = 0;  ///< Zero at the origin.
  double workByGravity =
      0;              ///< Since the start. Unlike the above, it does not depend on the origin.
  double stored = 0;  ///< In soft contacts.
  Vec2 momentum;
  double momentumScale = 0;  ///< The sum of the balls' momenta by size, to judge a drift against.

  [[nodiscard]] double energy() const { return kinetic + rotational + gravitational + stored; }
  /// The same, with each ball's height counted from its start.
  [[nodiscard]] double energyFromStart() const {
    return kinetic + rotational + stored - workByGravity;
  }
};

/// `motions` are those of the world's balls, in order.
Invariants invariantsOf(const World& world, std::span<const Motion> motions);

/// The same without the energy stored between balls, which takes a search for the pairs.
Invariants invariantsOfEach(const World& world, std::span<const Motion> motions);

/// The work to lift every free ball by its radius: the scale of energy for balls at rest.
double liftingEnergy(const World& world);

std::vector<Motion> startingMotions(const World& world);

/// Two balls, at least one of them free, that overlap by `depth`.
struct Overlap {
  PartnerId first = 0;
  PartnerId second = 0;
  double depth = 0;
};

std::vector<Overlap> overlapsOf(const World& world, std::span<const Motion> motions);

}  // namespace locus
