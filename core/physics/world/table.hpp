#pragma once

#include <array>
#include <optional>
#include <vector>

#include "core/math/rect.hpp"
#include "core/physics/laws/impulse.hpp"
#include "core/physics/table_path.hpp"

namespace locus {

/// A ball whose centre enters it leaves the table.
struct Pocket {
  Vec2 position;
  double radius = 0;

  bool operator==(const Pocket&) const = default;
};

/// Seen from above: the far end of one jaw, both ends of the nose, and the far end of the other
/// jaw.
using Cushion = std::array<Vec2, 4>;

/// What a level table does to rigid balls, in metres and seconds.
struct Table {
  // Each is a fraction of gravity.
  double cloth = 0;    ///< Against sliding. It is 0 for discs, which cannot roll.
  double slowing = 0;  ///< Of a ball that rolls, or of a disc.

  double spinDecay = 0;  ///< On cloth, in radians a second, each second.
  std::optional<FrictionCurve> frictionCurve = {};
  double cushionHeight = 0;  ///< Of the nose above a ball's centre, in radii.
  std::vector<Pocket> pockets = {};

  // For drawing. The walls hold the same edges.
  std::optional<Rect> bed = {};
  std::vector<Cushion> cushions = {};

  [[nodiscard]] Surface surfaceFor(double radius, double inertia) const {
    // Friction acts on a spinning disc at two thirds of its radius, on average.
    const double decay =
        cloth > 0 ? spinDecay : 2 * slowing * earthGravity / (3 * inertia * radius);
    return {cloth * earthGravity, slowing * earthGravity, inertia, decay};
  }
};

}  // namespace locus
