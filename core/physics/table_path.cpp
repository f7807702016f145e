#include "core/physics/table_path.hpp"

namespace locus {

// Friction slows the ball and speeds up its spin, so the slip shrinks without turning.
TablePath::TablePath(const Surface& surface, double time, const Motion& start)
    : surface_(surface), begins_(time), start_(start) {
  const Vec2 slip = start.velocity - start.rolling;
  sliding_ = unit(slip) * -surface.sliding;
  const double slides =
      surface.sliding > 0 ? length(slip) / (surface.sliding * (1 + 1 / surface.inertia)) : 0;
  rollsAt_ = time + slides;
  onceRolling_ = start.after(slides, sliding_);
  rolling_ = unit(onceRolling_.velocity) * -surface.rolling;
  if (onceRolling_.velocity == Vec2{}) stopsAt_ = rollsAt_;
  if (rolling_ != Vec2{}) stopsAt_ = rollsAt_ + length(onceRolling_.velocity) / length(rolling_);
}

Motion TablePath::at(double time) const {
  const double since = time - begins_;
  Motion now = time < rollsAt_ ? start_.after(since, sliding_)
                               : onceRolling_.after(lesser(time, stopsAt_) - rollsAt_, rolling_);
  if (time >= stopsAt_) now.velocity = {};
  if (surface_.sliding > 0)
    now.rolling =
        time < rollsAt_ ? start_.rolling - sliding_ * (since / surface_.inertia) : now.velocity;
  if (start_.spin == 0) return now;
  const double spinsFor = surface_.spinDecay > 0 ? abs(start_.spin) / surface_.spinDecay : infinity;
  now.spin =
      since < spinsFor ? start_.spin - std::copysign(surface_.spinDecay * since, start_.spin) : 0;
  now.angle = start_.angle + (start_.spin + now.spin) / 2 * lesser(since, spinsFor);
  return now;
}

}  // namespace locus
