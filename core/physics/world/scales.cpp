#include "core/physics/world/scales.hpp"

#include "core/math/round_number.hpp"

namespace locus {

Scales scalesOf(const World& world, double storedEnergy) {
  double lightest = infinity;
  double nextLightest = infinity;
  double smallest = infinity;
  double speed = 0;
  Rect extent = world.walls.box.value_or(Rect::empty());
  for (const Segment& wall : world.walls.segments) {
    extent.include(wall.from);
    extent.include(wall.to);
  }
  for (const Ball& ball : world.balls) {
    smallest = lesser(smallest, ball.radius);
    extent.include(Rect::around(ball.start.position, ball.radius));
    if (ball.fixed) continue;
    nextLightest = lesser(nextLightest, greater(lightest, ball.mass));
    lightest = lesser(lightest, ball.mass);
    speed =
        greater(speed, length(ball.start.velocity) +
                           (world.frictionOf(ball) > 0 ? abs(ball.start.spin) * ball.radius : 0));
  }
  const double fall =
      abs(world.gravity.x) * extent.width() + abs(world.gravity.y) * extent.height();
  const double fastest = sqrt(square(speed) + 2 * fall + 2 * storedEnergy / lightest);
  if (fastest == 0 || lightest == infinity) return {0, infinity, infinity};
  if (world.material.isRigid()) return {fastest, 0, 0};

  const double closing = 2 * fastest;
  const double contact = world.material.withRestitution(world.leastRestitution())
                             .contactTime(1 / (1 / lightest + 1 / nextLightest), closing);
  const double crossing = smallest / closing;
  // A dashpot's force jumps at first touch, which a fixed grid resolves only to first order.
  const double steps = world.keepsEnergy() ? 100 : 300;
  return {fastest, lesser(contact, 5 * crossing), roundDown(lesser(contact / steps, crossing / 8))};
}

}  // namespace locus
