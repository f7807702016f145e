#pragma once

#include "core/physics/motion.hpp"

namespace locus {

/// In metres a second, each second. A table's friction is given as a fraction of it.
inline constexpr double earthGravity = 9.81;

/// How quickly a table slows a ball, as accelerations.
struct Surface {
  /// While its spin does not match its speed. It is 0 for a disc, which cannot roll.
  double sliding = 0;
  double rolling = 0;  ///< From then on, until it stops. A disc slides to rest at this rate.
  double inertia = sphereInertia;
  double spinDecay = 0;  ///< Of the spin about the vertical, in radians a second, each second.
};

/// One ball on a table, between two hits. It slides along a parabola until it rolls, and then goes
/// in a straight line until it stops. Simulations move by this, and recordings are fitted with it.
class TablePath {
public:
  TablePath() = default;
  /// `start` holds at `time`.
  TablePath(const Surface& surface, double time, const Motion& start);

  [[nodiscard]] double begins() const { return begins_; }
  [[nodiscard]] Motion at(double time) const;
  /// Just after `time`.
  [[nodiscard]] Vec2 accelerationAt(double time) const {
    return time < rollsAt_ ? sliding_ : time < stopsAt_ ? rolling_ : Vec2{};
  }
  /// When that next changes; infinity if it never does.
  [[nodiscard]] double nextChangeAfter(double time) const {
    return time < rollsAt_ ? rollsAt_ : time < stopsAt_ ? stopsAt_ : infinity;
  }

  [[nodiscard]] double rollsAt() const { return rollsAt_; }
  /// Infinity if it never stops. It may go on spinning in its place.
  [[nodiscard]] double stopsAt() const { return stopsAt_; }
  /// As it begins to roll.
  [[nodiscard]] const Motion& onceRolling() const { return onceRolling_; }

private:
  Surface surface_;
  double begins_ = 0;
  Motion start_;
  Vec2 sliding_;  ///< The acceleration while it slides.
  Vec2 rolling_;  ///< The acceleration while it rolls.
  double rollsAt_ = 0;
  double stopsAt_ = infinity;
  Motion onceRolling_;
};

}  // namespace locus
