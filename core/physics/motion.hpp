#pragma once

#include "core/math/vec2.hpp"

namespace locus {

struct Motion {
  Vec2 position;
  Vec2 velocity;

  /// After flying for `time` at a constant acceleration.
  [[nodiscard]] constexpr Motion after(double time, Vec2 acceleration = {}) const {
    return {position + (velocity + acceleration * (time / 2)) * time,
            velocity + acceleration * time};
  }

  bool operator==(const Motion&) const = default;
};

}  // namespace locus
