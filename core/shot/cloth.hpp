#pragma once

#include <vector>

#include "core/physics/motion.hpp"
#include "core/shot/phase.hpp"

namespace locus {

/// One ball on cloth after a hit. It slides along a parabola until it rolls, and then rolls in a
/// straight line until rolling resistance stops it.
class ClothPath {
public:
  /// `start` holds at `time`. `rollingVelocity` is as in Snapshot.
  ClothPath(const Setup& setup, double time, const Motion& start, Vec2 rollingVelocity);

  [[nodiscard]] Motion at(double time) const;
  [[nodiscard]] Vec2 rollingVelocityAt(double time) const;
  /// Just after `time`.
  [[nodiscard]] Vec2 accelerationAt(double time) const {
    return time < rollsAt_ ? sliding_ : time < stopsAt_ ? rolling_ : Vec2{};
  }

  [[nodiscard]] double rollsAt() const { return rollsAt_; }
  /// Infinity if it never stops.
  [[nodiscard]] double stopsAt() const { return stopsAt_; }
  /// As it begins to roll.
  [[nodiscard]] const Motion& onceRolling() const { return onceRolling_; }

private:
  double begins_;
  Motion start_;
  Vec2 rollingVelocity_;
  double inertia_;
  Vec2 sliding_;  ///< The acceleration while it slides.
  Vec2 rolling_;  ///< The acceleration while it rolls.
  double rollsAt_;
  double stopsAt_ = infinity;
  Motion onceRolling_;
};

/// The striker's and the target's.
using ClothPaths = std::array<ClothPath, 2>;

ClothPaths pathsOnCloth(const Setup& setup, const Snapshot& afterHit);

/// From the hit at `time` on. A phase ends whenever either ball begins to roll, or stops.
std::vector<Phase> phasesOnCloth(const ClothPaths& paths, double time);

/// When the balls would touch again after their hit at `time`, if they would.
std::optional<double> secondHit(const ClothPaths& paths, double time, double reach);

}  // namespace locus
