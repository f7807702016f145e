#pragma once

#include <vector>

#include "core/physics/motion.hpp"
#include "core/shot/phase.hpp"

namespace locus {

/// How quickly a table slows a ball, as accelerations.
struct Surface {
  double sliding =
      0;  ///< While its spin does not match its speed. It is 0 for a disc, which cannot roll.
  double rolling = 0;  ///< From then on, until it stops. A disc slides to rest at this rate.
  double inertia = sphereInertia;
};

/// One ball on a table after a hit. It slides along a parabola until it rolls, and then goes in a
/// straight line until it stops. Shots are simulated with this, and recordings are fitted with it.
class TablePath {
public:
  TablePath() = default;
  /// `start` holds at `time`. `rollingVelocity` is as in Snapshot.
  TablePath(const Surface& surface, double time, const Motion& start, Vec2 rollingVelocity);

  [[nodiscard]] double begins() const { return begins_; }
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
  double begins_ = 0;
  Motion start_;
  Vec2 rollingVelocity_;
  double inertia_ = 1;
  Vec2 sliding_;  ///< The acceleration while it slides.
  Vec2 rolling_;  ///< The acceleration while it rolls.
  double rollsAt_ = 0;
  double stopsAt_ = infinity;
  Motion onceRolling_;
};

/// The striker's and the target's.
using TablePaths = std::array<TablePath, 2>;

TablePaths pathsOnTable(const Setup& setup, const Snapshot& afterHit);

/// From the hit at `time` on. A phase ends whenever either ball begins to roll, or stops.
std::vector<Phase> phasesOnTable(const TablePaths& paths, double time);

/// When the balls would touch again after their hit at `time`, if they would.
std::optional<double> secondHit(const TablePaths& paths, double time, double reach);

}  // namespace locus
