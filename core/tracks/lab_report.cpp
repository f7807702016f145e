#include "core/tracks/lab_report.hpp"

#include <numbers>

#include "core/base/language.hpp"
#include "core/base/text.hpp"

namespace locus {
namespace {

PuckState stateOf(const Measurement& shot, std::size_t ball, Vec2 BallAtHit::* when) {
  const Collision& hit = shot.collision;
  const Pucks& pucks = shot.pucks;
  const bool isBefore = when == &BallAtHit::incoming;
  const auto estimate = [&](double (*of)(Vec2)) {
    return hit.estimate([&](const HitState& state) {
      return of((ball == 0 ? state.striker : state.target).*when);
    });
  };
  const double mass = ball == 0 ? pucks.strikerMass : pucks.targetMass;
  const auto timesMass = [&](const Estimate& one) {
    return Estimate{one.value * mass, std::hypot(one.error * mass, one.value * pucks.massError)};
  };
  const Estimate x = estimate([](Vec2 velocity) { return velocity.x; });
  const Estimate y = estimate([](Vec2 velocity) { return velocity.y; });
  const Estimate moving = estimate([](Vec2 velocity) { return squaredLength(velocity) / 2; });

  const std::optional<Estimate> spin =
      isBefore ? hit.balls.at(ball).spinBefore : hit.balls.at(ball).spinAfter;
  const double radius = pucks.reach.value_or(hit.distance()) *
                        (ball == 0 ? pucks.strikerShareOfReach : 1 - pucks.strikerShareOfReach);
  const auto [rate, rateError] = spin.value_or(Estimate{});
  const double inertia = pucks.inertia * square(radius);
  constexpr std::array names{translatable("striker before"), translatable("striker after"),
                             translatable("target before"), translatable("target after")};
  return {std::string(names.at(2 * ball + (isBefore ? 0 : 1))),
          {x, y},
          {timesMass(x), timesMass(y)},
          spin,
          timesMass({moving.value + inertia * square(rate) / 2,
                     std::hypot(moving.error, inertia * rate * rateError)})};
}

}  // namespace

std::array<PuckState, 4> puckStates(const Measurement& shot) {
  return {stateOf(shot, 0, &BallAtHit::incoming), stateOf(shot, 0, &BallAtHit::outgoing),
          stateOf(shot, 1, &BallAtHit::incoming), stateOf(shot, 1, &BallAtHit::outgoing)};
}

std::string withError(const Estimate& estimate) {
  if (!(estimate.error > 0)) return localNumber(rough(estimate.value, 4));
  constexpr double mostDecimals = 6;
  if (const double decimals =
          -std::floor(std::log10(parseNumber(rough(estimate.error, 1)).value_or(estimate.error)));
      decimals >= 0 && decimals <= mostDecimals) {
    return localNumber(fixed(estimate.value, static_cast<int>(decimals))) + " ± " +
           localNumber(fixed(estimate.error, static_cast<int>(decimals)));
  }
  const double digits = std::floor(std::log10(greater(abs(estimate.value), estimate.error))) -
                        std::floor(std::log10(estimate.error)) + 1;
  return localNumber(rough(estimate.value, static_cast<int>(std::clamp(digits, 1.0, 6.0)))) +
         " ± " + localNumber(rough(estimate.error, 1));
}

std::vector<std::array<std::string, 7>> puckTable(const Measurement& shot) {
  const Units& units = shot.pucks.units;
  std::vector<std::array<std::string, 7>> rows{
      {"", units.titled("vx", Dimension::Speed), units.titled("vy", Dimension::Speed),
       units.titled("px", Dimension::Momentum), units.titled("py", Dimension::Momentum),
       tr("spin (rad/s)"), units.titled(tr("energy"), Dimension::Energy)}};
  for (const PuckState& state : puckStates(shot)) {
    rows.push_back({tr(state.name), withError(state.velocity[0]), withError(state.velocity[1]),
                    withError(state.momentum[0]), withError(state.momentum[1]),
                    state.spin ? withError(*state.spin) : tr("not seen"), withError(state.energy)});
  }
  const Totals totals = totalsOf(shot);
  for (const auto& [name, when] : {std::pair{tr("total before"), &Total::before},
                                   {tr("total after"), &Total::after},
                                   {tr("change"), &Total::change}})
    rows.push_back({name, "", "", withError(totals.px.*when), withError(totals.py.*when),
                    tr("left out"), withError(totals.energy.*when)});
  return rows;
}

std::string verdictOnMomentum(const Measurement& shot) {
  const Totals totals = totalsOf(shot);
  // The root mean square of the two components, each in its own standard errors, so that a vague
  // one cannot hide a clear change in the other. Gliders have no y.
  const auto inErrors = [](const Estimate& change) {
    return change.error > 0 ? change.value / change.error : 0;
  };
  const double errors = std::hypot(inErrors(totals.px.change), inErrors(totals.py.change)) /
                        (totals.py.change.error > 0 ? std::numbers::sqrt2 : 1);
  const std::string percent = rough(100 * shot.momentumChange, 2);
  if (!(errors > 2))
    return tr("Momentum is conserved within its uncertainty: it changes by {percent}%.",
              {{"percent", percent}});
  return tr(
      "Momentum changes by {percent}%, which is {errors} standard errors. So there is an error "
      "beyond the scatter of the marks, such as in the masses, the markers' places or the camera.",
      {{"percent", percent}, {"errors", rough(errors, 1)}});
}

}  // namespace locus
