#pragma once

#include <span>
#include <vector>

#include "core/physics/world/rigid/bodies.hpp"
#include "core/physics/world/rigid/contact_pairs.hpp"

namespace locus {

/// Finds the groups of balls whose hits would never end. Inelastic balls can hit infinitely often
/// in a finite time (inelastic collapse), and so can elastic ones that are wedged between walls.
/// Either way the hits end with no pair approaching, so the group gets that outcome at once.
class CollapseDetector {
public:
  CollapseDetector(const RigidBodies& bodies, ContactPairs& pairs)
      : bodies_(&bodies), pairs_(&pairs) {}

  /// Notes a hit. Returns the pairs that collapse with it; usually there are none.
  std::vector<PairIndex> noteHit(PairIndex index, const ContactGeometry& contact, double now);

private:
  [[nodiscard]] std::vector<PairIndex> groupOf(PairIndex index, double now) const;
  [[nodiscard]] bool isWedged(std::span<const PairIndex> group, double now) const;

  const RigidBodies* bodies_;
  ContactPairs* pairs_;
};

}  // namespace locus
