#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "core/physics/world/rigid/bodies.hpp"
#include "core/physics/world/rigid/collapse.hpp"
#include "core/physics/world/rigid/islands.hpp"
#include "core/physics/world/rigid/solver.hpp"
#include "core/physics/world/simulation.hpp"

namespace locus {

/// Applies the impulses of hits. Hits that share a ball at one time are solved together, and the
/// hits that they cause follow as the next impact (generalised reflections: Smith and others,
/// 2012). That sends one ball out of a Newton's cradle, and keeps a symmetric break symmetric.
class Impacts {
public:
  Impacts(RigidBodies& bodies, ContactPairs& pairs, const Islands& islands, HitSink sink)
      : bodies_(&bodies),
        pairs_(&pairs),
        islands_(&islands),
        collapse_(bodies, pairs),
        sink_(std::move(sink)) {}

  /// Resolves the hits of these connected pairs, and returns the constraints that it solved.
  std::span<const Constraint> resolve(std::span<const PairIndex> pairs, double now);

  /// The energy that elastic balls have lost by being wedged.
  [[nodiscard]] double lostByWedging() const { return lostByWedging_; }

private:
  enum class Outcome : std::uint8_t { Rebound, Rest, Collapse };

  Outcome classify();
  void prepare();
  /// The greatest sum of two partners' speeds before the impact.
  [[nodiscard]] double fastestBefore() const;
  [[nodiscard]] SolverLimits solverLimits() const;
  void setFriction(double divisor);
  void rebound();
  void stop();
  void addFriction();
  void acceptResidual();
  void report() const;

  RigidBodies* bodies_;
  ContactPairs* pairs_;
  const Islands* islands_;
  CollapseDetector collapse_;
  HitSink sink_;
  double lostByWedging_ = 0;

  // The impact that is being resolved. The last two lists have an entry for each of the first's.
  double now_ = 0;
  std::vector<PairIndex> indices_;
  std::vector<Constraint> constraints_;
  std::vector<std::array<Vec2, 2>> velocitiesBefore_;
};

}  // namespace locus
