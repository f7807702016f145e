#include "core/tracks/measure/totals.hpp"

#include <numbers>

namespace locus {
namespace {

/// `perMass` gives a ball's share for a unit of mass, from its velocity.
Total totalOf(const Measurement& shot, double (*perMass)(Vec2)) {
  const Collision& hit = shot.collision;
  const Vec2 masses{shot.pucks.strikerMass, shot.pucks.targetMass};
  const auto sum = [&](double after, double before) {
    const auto shares = [&](const HitState& state) {
      return Vec2{
          after * perMass(state.striker.outgoing) + before * perMass(state.striker.incoming),
          after * perMass(state.target.outgoing) + before * perMass(state.target.incoming)};
    };
    Estimate total =
        hit.estimate([&](const HitState& state) { return dot(masses, shares(state)); });
    total.error = std::hypot(total.error, shot.pucks.massError * length(shares(hit)));
    return total;
  };
  Total total{sum(0, 1), sum(1, 0), sum(1, -1)};
  if (!hit.isLong) return total;
  const auto byTable = [&](const FittedBall& ball) {
    return perMass(ball.path.at(hit.time + hit.duration).velocity) -
           perMass(ball.path.at(hit.time).velocity);
  };
  // The fit allows for the table outside a long contact. Within it, half of this much is in doubt,
  // which the values before and after share equally.
  const double doubt = dot(masses, Vec2{byTable(hit.balls[0]), byTable(hit.balls[1])}) / 2;
  total.change.error = std::hypot(total.change.error, doubt);
  for (Estimate* side : {&total.before, &total.after})
    side->error = std::hypot(side->error, doubt / std::numbers::sqrt2);
  return total;
}

}  // namespace

Totals totalsOf(const Measurement& shot) {
  return {totalOf(shot, [](Vec2 velocity) { return velocity.x; }),
          totalOf(shot, [](Vec2 velocity) { return velocity.y; }),
          totalOf(shot, [](Vec2 velocity) { return squaredLength(velocity) / 2; })};
}

}  // namespace locus
