#include "core/tracks/measure/path_model.hpp"

#include "core/tracks/measure/tuning.hpp"

namespace locus {

PathModel::PathModel(const HitState& rough, TableMotion motion, double inertia, Extent extent)
    : rough_(rough),
      motion_(motion),
      extent_(extent),
      inertia_(inertia),
      reach_(rough.distance()),
      speed_(length(rough.closing())) {}

std::vector<PathModel::Term> PathModel::terms(bool isLong) const {
  using enum Parameter;
  std::vector<Term> all{{{indexOf(IncomingX), indexOf(IncomingY)}},
                        {{indexOf(IncomingX, 1), indexOf(IncomingY, 1)}, true}};
  if (extent_ == Extent::ThroughHit) all.push_back({{indexOf(Time)}});
  const auto addOptional = [&](Parameter parameter, std::size_t ball = 0) {
    all.push_back({{indexOf(parameter, ball)}, true});
  };
  for (const std::size_t ball : {0U, 1U}) {
    all.push_back(
        {{indexOf(X, ball), indexOf(Y, ball), indexOf(OutgoingX, ball), indexOf(OutgoingY, ball)}});
    addOptional(AlongBefore, ball);
    if (isLong) all.push_back({{indexOf(ShiftX, ball), indexOf(ShiftY, ball)}});
    if (motion_ == TableMotion::Glide || (ball == 1 && (motion_ == TableMotion::Slide || isFilmed)))
      addOptional(AlongAfter, ball);
    // A lens bends the long paths of rolling balls, which would then be taken to glide.
    if (motion_ == TableMotion::Slide || (motion_ == TableMotion::Roll && !isFilmed)) continue;
    for (const Parameter one : {AcrossBefore, AcrossAfter}) addOptional(one, ball);
  }
  if (motion_ == TableMotion::Slide) all.push_back({{indexOf(Slowing)}});
  if (motion_ == TableMotion::Roll) {
    all.push_back({{indexOf(Sliding)}});
    for (const Parameter one : {Slowing, Roll, SpinTransfer}) addOptional(one);
  }
  return all;
}

PathModel::Values PathModel::start() const {
  Values values{};
  values[indexOf(Parameter::IncomingX, 1)] = rough_.target.incoming.x / speed_;
  values[indexOf(Parameter::IncomingY, 1)] = rough_.target.incoming.y / speed_;
  return values;
}

double PathModel::spreadOf(std::size_t index) {
  using enum Parameter;
  if (index == indexOf(Sliding)) return tuning::slidingSpread;
  if (index == indexOf(SpinTransfer)) return tuning::spinTransferSpread;
  const bool isShift = index < 2 * perBall && index % perBall >= indexOf(ShiftX);
  return isShift || index == indexOf(Roll) ? 1 : infinity;
}

double PathModel::costFactorOf(const Term& term) {
  const std::size_t index = term.parameters.front();
  const auto is = [&](Parameter parameter) {
    return index == indexOf(parameter, 0) || index == indexOf(parameter, 1);
  };
  return is(Parameter::AcrossBefore) || is(Parameter::AcrossAfter) ? tuning::sidewaysCostFactor : 1;
}

Surface PathModel::surface(const Values& values) const {
  const double sliding = tuning::usualSliding * reach_ *
                         std::exp(std::clamp(values[indexOf(Parameter::Sliding)], -20.0, 20.0));
  return {motion_ == TableMotion::Roll ? sliding : 0,
          values[indexOf(Parameter::Slowing)] * square(speed_) / reach_, inertia_};
}

BallPath PathModel::path(const Values& values, std::size_t ball) const {
  using enum Parameter;
  const auto value = [&](Parameter parameter) { return values[indexOf(parameter, ball)]; };
  const auto pair = [&](Parameter x) { return Vec2{value(x), values[indexOf(x, ball) + 1]}; };
  const BallAtHit& rough = ball == 0 ? rough_.striker : rough_.target;
  const double acceleration = square(speed_) / reach_;
  const bool isStriker = ball == 0;

  const Motion arriving{rough.position + pair(X) * reach_,
                        (isStriker ? rough.incoming : Vec2{}) + pair(IncomingX) * speed_};
  const Motion leaving{arriving.position + pair(ShiftX) * reach_,
                       rough.outgoing + pair(OutgoingX) * speed_};
  Surface table = surface(values);
  Vec2 before = turned(pair(AlongBefore), unit(isStriker ? arriving.velocity : rough.incoming)) *
                acceleration;
  if (isStriker) before -= unit(arriving.velocity) * table.rolling;
  Vec2 drift = (unit(leaving.velocity) * value(AlongAfter) +
                perpendicular(unit(rough.outgoing)) * value(AcrossAfter)) *
               acceleration;
  if (motion_ == TableMotion::Slide) {
    table.rolling -= value(AlongAfter) * acceleration;
    drift = {};
  }
  // A hit leaves the spin nearly as it was, so a ball that rolled in now slips.
  const Vec2 rolling = arriving.velocity * (isStriker ? 1 + value(Roll) : 1) +
                       rough_.normal() * (value(SpinTransfer) * speed_);
  return {arriving, before,
          TablePath(table, rough_.time + value(Time) * reach_ / speed_,
                    {leaving.position, leaving.velocity, 0, 0, rolling}),
          drift};
}

HitState PathModel::state(const Values& values) const {
  const auto ofBall = [&](const BallPath& one) {
    const Motion leaving = one.leaving.at(one.leaving.begins());
    return BallAtHit{(one.arriving.position + leaving.position) / 2, one.arriving.velocity,
                     leaving.velocity};
  };
  const BallPath striker = path(values, 0);
  return {striker.leaving.begins(), ofBall(striker), ofBall(path(values, 1))};
}

}  // namespace locus
