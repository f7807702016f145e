#include "core/tracks/fit/prediction.hpp"

#include "core/base/text.hpp"
#include "core/base/unicode.hpp"
#include "core/shot/shot.hpp"

namespace locus {

EquivalentShot equivalentShot(const Measurement& shot, const Setup& model) {
  const Collision& hit = shot.collision;
  const Vec2 closing = hit.striker.incoming - hit.target.incoming;
  const Vec2 apart =
      hit.striker.before.at(hit.time).position - hit.target.before.at(hit.time).position;
  const double reach = length(apart);
  const auto body = [&](const Puck& puck, double mass, double share) {
    return Body{mass, share * reach, puck.spinBefore.value_or(Estimate{}).value};
  };
  Setup setup = model;
  setup.striker = body(hit.striker, shot.pucks.strikerMass, shot.pucks.strikerShareOfReach);
  setup.target = body(hit.target, shot.pucks.targetMass, 1 - shot.pucks.strikerShareOfReach);
  setup.speed = length(closing);
  setup.distance = 2 * reach;
  setup.dt.reset();
  setup.targetVelocity = {};
  if (model.autoStiffness) setup = setup.withAutoStiffness();
  return {setup, cross(unit(closing), apart), unit(closing), hit.target.incoming};
}

PredictedVelocities predict(const Measurement& shot, const Setup& model) {
  const EquivalentShot same = equivalentShot(shot, model);
  const Setup& setup = same.setup;
  if (setup.material.isSoft() &&
      setup.material.storedEnergy(setup.reach()) <= setup.reducedMass() * square(setup.speed) / 2) {
    fail(
        "{}: the model's stiffness of {} is too soft to stop these pucks; it must be in the units "
        "of the recording",
        printable(shot.file), exact(setup.material.stiffness()));
  }
  const Shot result = ShotSimulator(setup).simulate(same.offset);
  const auto inRecording = [&](Vec2 velocity) {
    return same.targetVelocity + same.direction * velocity.x +
           perpendicular(same.direction) * velocity.y;
  };
  return {inRecording(result.strikerVelocity), inRecording(result.targetVelocity)};
}

}  // namespace locus
