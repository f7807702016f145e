#include "core/math/angle.hpp"
#include "tests/bench/measure.hpp"

namespace locus::bench {
namespace {

template <class Force>
double shot(double offset, const Force& forceAt) {
  constexpr double dt = 0.01;
  Vec2 striker{-200, offset};
  Vec2 strikerVelocity{5, 0};
  Vec2 target;
  Vec2 targetVelocity;
  for (int step = 0; step < 20'000; ++step) {
    const Vec2 force = forceAt(striker - target);
    striker += (strikerVelocity + force * dt / 2) * dt;
    target += (targetVelocity - force * dt / 2) * dt;
    strikerVelocity += force * dt;
    targetVelocity -= force * dt;
  }
  return angleBetween(strikerVelocity, targetVelocity).degrees();
}

}  // namespace

double plainShot(double offset) {
  return shot(offset, [](Vec2 apart) {
    const double distance = length(apart);
    const double overlap = distance < 60 ? 60 - distance : 0;
    return apart / distance * overlap;
  });
}

double leanShot(double offset) {
  return shot(offset, [](Vec2 apart) {
    const double distance = length(apart);
    return distance < 60 ? apart / distance * (60 - distance) : Vec2{};
  });
}

}  // namespace locus::bench
