#include "core/tracks/lab_report.hpp"

#include <numbers>

#include "core/base/language.hpp"
#include "core/base/text.hpp"
#include "core/tracks/measure/tuning.hpp"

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
          estimate([](Vec2 velocity) { return length(velocity); }),
          {x, y},
          {timesMass(x), timesMass(y)},
          spin,
          timesMass(moving),
          timesMass({inertia * square(rate) / 2, abs(inertia * rate * rateError)})};
}

}  // namespace

std::array<PuckState, 4> puckStates(const Measurement& shot) {
  return {stateOf(shot, 0, &BallAtHit::incoming), stateOf(shot, 0, &BallAtHit::outgoing),
          stateOf(shot, 1, &BallAtHit::incoming), stateOf(shot, 1, &BallAtHit::outgoing)};
}

std::string withError(const Estimate& estimate) {
  if (!(estimate.error > 0)) return localNumber(rough(estimate.value, 4));
  const auto powerIn = [](double number) {
    return static_cast<int>(std::floor(std::log10(number)));
  };
  const double error = rounded(estimate.error, 1);
  const int first = powerIn(greater(abs(estimate.value), error));
  // Marks with no noise give errors far below anything that a recording can mean.
  constexpr int mostDigits = 7;
  const int last = std::max(powerIn(error * 1.01), first + 1 - mostDigits);
  const int exponent = first > 4 || first < -4 ? first : 0;
  const auto digits = [&](double number) {
    const double rounded = std::round(number / std::pow(10, last)) * std::pow(10, last - exponent);
    return localNumber(fixed(rounded, std::max(exponent - last, 0)));
  };
  const std::string both =
      digits(estimate.value) + " ± " + digits(greater(error, std::pow(10, last)));
  return exponent == 0 ? both : fmt::format("({})e{}", both, exponent);
}

std::string separationText(const Measurement& shot) {
  if (!shot.separation) return shot.outcome == MeasuredOutcome::Stuck ? tr("stuck") : tr("head-on");
  return withError({shot.separation->angle.degrees(), shot.separation->uncertainty.degrees()}) +
         "°";
}

std::array<TextRows, 2> puckTables(const Measurement& shot) {
  const Units& units = shot.pucks.units;
  const std::array<PuckState, 4> states = puckStates(shot);
  TextRows moving{{"", units.titled(tr("speed"), Dimension::Speed),
                   units.titled("vx", Dimension::Speed), units.titled("vy", Dimension::Speed),
                   tr("spin (rad/s)")}};
  TextRows conserved{{"", units.titled("px", Dimension::Momentum),
                      units.titled("py", Dimension::Momentum),
                      units.titled(tr("energy"), Dimension::Energy),
                      units.titled(tr("rotation"), Dimension::Energy)}};
  for (const PuckState& state : states) {
    moving.push_back({tr(state.name), withError(state.speed), withError(state.velocity[0]),
                      withError(state.velocity[1]),
                      state.spin ? withError(*state.spin) : tr("not seen")});
    conserved.push_back({tr(state.name), withError(state.momentum[0]), withError(state.momentum[1]),
                         withError(state.energyOfMotion),
                         state.spin ? withError(state.energyOfRotation) : tr("not seen")});
  }
  const Totals totals = totalsOf(shot);
  const Estimate before = sumOf(states[0].energyOfRotation, states[2].energyOfRotation);
  const Estimate after = sumOf(states[1].energyOfRotation, states[3].energyOfRotation);
  const Total rotation{before, after, sumOf(after, {-before.value, before.error})};
  for (const auto& [name, when] : {std::pair{tr("total before"), &Total::before},
                                   {tr("total after"), &Total::after},
                                   {tr("change"), &Total::change}})
    conserved.push_back({name, withError(totals.px.*when), withError(totals.py.*when),
                         withError(totals.energy.*when), withError(rotation.*when)});
  std::array tables{moving, conserved};
  if (std::ranges::any_of(states, [](const PuckState& state) { return state.spin.has_value(); }))
    return tables;
  for (TextRows& table : tables) {
    for (std::vector<std::string>& row : table) row.pop_back();
  }
  return tables;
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
  const double doubt = 2 * totals.momentumError() / length(totals.momentum(&Total::before));
  if (!(errors > 2) && doubt > 2 * tuning::usualMismatch)
    return tr(
        "The marks cannot tell whether momentum is conserved: its change of {percent}% is too "
        "uncertain.",
        percent);
  if (!(errors > 2))
    return tr("Momentum is conserved within its uncertainty: it changes by {percent}%.", percent);
  return tr(
      "Momentum changes by {percent}%, which is {errors} standard errors. So there is an error "
      "beyond the scatter of the marks, such as in the masses, the markers' places or the camera.",
      percent, fixed(errors, 0));
}

std::string verdictOnEnergy(const Measurement& shot) {
  const Total energy = totalsOf(shot).energy;
  const Estimate percent{100 * abs(shot.energyChange),
                         100 * energy.change.error / energy.before.value};
  return tr(
      !(percent.value > 2 * percent.error)
          ? translatable("The marks cannot tell whether energy is lost: it changes by {percent}%.")
      : shot.energyChange < 0 ? translatable("The energy of motion falls by {percent}%.")
                              : translatable("The energy of motion rises by {percent}%."),
      withError(percent));
}

}  // namespace locus
