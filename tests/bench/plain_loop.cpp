#include "core/math/angle.hpp"
#include "tests/bench/measure.hpp"

namespace locus::bench {

double plainShot(double offset) {
  constexpr double dt = 0.01;
  Vec2 striker{-200, offset};
  Vec2 strikerVelocity{5, 0};
  Vec2 target;
  Vec2 targetVelocity;
  for (int step = 0; step < 20'000; ++step) {
    const Vec2 apart = striker - target;
    const double distance = length(apart);
    const Vec2 force = distance < 60 ? apart / distance * (60 - distance) : Vec2{};
    striker += (strikerVelocity + force * dt / 2) * dt;
    target += (targetVelocity - force * dt / 2) * dt;
    strikerVelocity += force * dt;
    targetVelocity -= force * dt;
  }
  return angleBetween(strikerVelocity, targetVelocity).degrees();
}

}  // namespace locus::bench
