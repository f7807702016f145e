#include "core/tracks/measure/totals.hpp"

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
  const auto byTable = [&](const FittedBall& ball) {
    return perMass(ball.path.at(hit.time + hit.duration).velocity) -
           perMass(ball.path.at(hit.time).velocity);
  };
  // The fit allows for the table outside the contact. Within it, half of this much is in doubt.
  total.change.error = std::hypot(
      total.change.error, dot(masses, Vec2{byTable(hit.balls[0]), byTable(hit.balls[1])}) / 2);
  return total;
}

}  // namespace

Totals totalsOf(const Measurement& shot) {
  return {totalOf(shot, [](Vec2 velocity) { return velocity.x; }),
          totalOf(shot, [](Vec2 velocity) { return velocity.y; }),
          totalOf(shot, [](Vec2 velocity) { return squaredLength(velocity) / 2; })};
}

}  // namespace locus
