#include "core/tracks/fit/prediction.hpp"

#include "core/base/language.hpp"
#include "core/base/text.hpp"
#include "core/base/unicode.hpp"
#include "core/math/quantile.hpp"
#include "core/shot/shot.hpp"
#include "core/tracks/measure/hits.hpp"
#include "core/tracks/measure/tuning.hpp"

namespace locus {

void findArrivals(std::span<Measurement> shots, std::optional<double> reach) {
  for (Measurement& shot : shots) {
    const double own = shot.collision.distance();
    const auto suits = [&](double other) {
      return abs(other / own - 1) < 2 * tuning::usualMismatch;
    };
    std::vector<double> others;
    for (const Measurement& other : shots) {
      if (&other != &shot && suits(other.collision.distance()))
        others.push_back(other.collision.distance());
    }
    const std::array<double, 4> known{quantileOf(others, 0.5), reach.value_or(0),
                                      shot.pucks.reach.value_or(0), own};
    const auto* chosen = std::ranges::find_if(known, suits);
    if (chosen >= &known.back())
      shot.findings.push_back(
          {Cause::None, tr("the prediction uses the distance between the centres that was measured "
                           "at the hit; give --radius for one that uses nothing after it")});
    shot.arrival = arrivalAt(shot.collision, chosen == known.end() ? own : *chosen);
  }
}

Setup equivalentSetup(const Measurement& shot, const Setup& model) {
  const HitState& arrival = shot.arrival ? *shot.arrival : shot.collision;
  const auto body = [&](std::size_t ball, double mass, double share) {
    return Body{mass, share * arrival.distance(),
                shot.collision.balls.at(ball).spinBefore.value_or(Estimate{}).value};
  };
  Setup setup = model;
  setup.striker = body(0, shot.pucks.strikerMass, shot.pucks.strikerShareOfReach);
  setup.target = body(1, shot.pucks.targetMass, 1 - shot.pucks.strikerShareOfReach);
  setup.speed = length(arrival.closing());
  setup.distance = 2 * setup.reach();
  setup.dt.reset();
  setup.targetVelocity = {};
  return model.autoStiffness ? setup.withAutoStiffness() : setup;
}

std::optional<HitState> predict(const Measurement& shot, const Setup& model) {
  if (!shot.arrival) return std::nullopt;
  const Setup setup = equivalentSetup(shot, model);
  if (setup.isTooSoft())
    failAt(printable(shot.file),
           "the model's stiffness of {stiffness} is too soft to stop these pucks; it must be in "
           "the units of the recording",
           setup.material.stiffness());
  HitState hit = *shot.arrival;
  const Vec2 direction = unit(hit.closing());
  const Shot result =
      ShotSimulator(setup).simulate(cross(direction, hit.striker.position - hit.target.position));
  hit.striker.outgoing = hit.target.incoming + turned(result.strikerVelocity, direction);
  hit.target.outgoing = hit.target.incoming + turned(result.targetVelocity, direction);
  return hit;
}

TablePath predictedPath(const Measurement& shot, const BallAtHit& ball) {
  return {shot.collision.surface,
          shot.prediction.value_or(HitState{}).time,
          {.position = ball.position, .velocity = ball.outgoing, .rolling = ball.incoming}};
}

}  // namespace locus
