#include "core/tracks/measure/warnings.hpp"

#include "core/base/choice.hpp"
#include "core/base/language.hpp"
#include "core/base/text.hpp"
#include "core/tracks/measure/tuning.hpp"

namespace locus {
namespace {

/// More strays than this on one path are a rough path, and not slips of the hand.
constexpr std::size_t firstNamed = 3;

void report(Measurement& result, Cause cause, std::string detail) {
  result.findings.push_back({cause, std::move(detail)});
}

void checkMarks(Measurement& result) {
  const Collision& hit = result.collision;
  for (const FittedBall& ball : hit.balls) {
    for (const FittedMarks* marks : {&ball.before, &ball.after}) {
      if (!marks->strayTimes.empty() && marks->strayTimes.size() < firstNamed)
        report(result, Cause::None,
               tr(&ball == &hit.balls.front()
                      ? translatable(
                            "the striker's mark at {time} s lies off its path, and was left out")
                      : translatable(
                            "the target's mark at {time} s lies off its path, and was left out"),
                  rough(marks->strayTimes.front(), 6)));
    }
  }
  if (hit.lostFrame)
    report(result, Cause::None,
           tr("the camera seems to have lost a frame near {time} s, which the clock does not show; "
              "that was allowed for",
              rough(*hit.lostFrame, 4)));
  if (hit.balls[1].before.count == 1)
    report(result, Cause::None,
           tr("the target is marked only once before the hit, and is taken to be at rest"));
  const FittedMarks& approach = hit.balls[0].before;
  if (hit.isPushed && hit.motion != TableMotion::Roll)
    report(result, Cause::Pushed,
           tr("the striker speeds up until the hit, so it was probably still being pushed, which "
              "makes the restitution doubtful"));
  if (approach.count < tuning::fewMarks && approach.isCutShort && !hit.isPushed)
    report(result, Cause::None,
           tr("the striker was launched just before the hit, which leaves too few frames for its "
              "speed ({count}); start it from farther away",
              approach.count));
  if (approach.count < tuning::fewMarks && !approach.isCutShort)
    report(result, Cause::FewFrames,
           tr("there are too few frames before the hit ({count}); mark more, or film at a higher "
              "frame rate",
              approach.count));
  if (const std::size_t after = std::min(hit.balls[0].after.count, hit.balls[1].after.count);
      after < tuning::fewMarks && !hit.stuck)
    report(result, Cause::FewFrames,
           tr("there are too few frames after the hit ({count}) to show how the balls slow or "
              "curve; mark more, or film at a higher frame rate",
              after));
}

void checkCertainty(Measurement& result) {
  const Collision& hit = result.collision;
  if (result.separation && 2 * result.separation->uncertainty.degrees() > tuning::usualAngleError)
    report(result, Cause::UncertainAngle,
           tr(hit.motion == TableMotion::Roll
                  ? translatable(
                        "the separation is uncertain by {angle} degrees: the cloth bends the paths "
                        "within very few frames, so shoot harder or film at a higher frame rate")
                  : translatable("the separation is uncertain by {angle} degrees: the marks "
                                 "scatter or wobble too much for so slow a ball"),
              fixed(result.separation->uncertainty.degrees(), 1)));
  if (2 * result.restitutionUncertainty > tuning::usualRestitutionError)
    report(result,
           2 * result.restitutionUncertainty > tuning::uselessRestitutionError
               ? Cause::UncertainRestitution
               : Cause::None,
           tr("the restitution is uncertain by {error}, and so is the split between it and "
              "friction: the marks do not fix the line of centres well enough for this cut",
              rough(result.restitutionUncertainty, 1)));
  if (!hit.rival || !result.separation) return;
  const auto& [motion, other] = *hit.rival;
  // TRANSLATORS: These complete "the marks cannot tell whether the balls {first} or {second}".
  constexpr std::array verbs{translatable("glide"), translatable("slide"), translatable("roll")};
  if (2 * apart(other.separation(), hit.separation()).degrees() > tuning::usualAngleError ||
      2 * abs(other.restitution() - hit.restitution()) > tuning::usualRestitutionError)
    report(result, Cause::UnknownMotion,
           tr("the marks cannot tell whether the balls {first} or {second}; --motion {motion} "
              "would give {angle} degrees and a restitution of {restitution}",
              tr(verbs.at(indexOf(hit.motion))), tr(verbs.at(indexOf(motion))), nameOf(motion),
              fixed(other.separation().degrees(), 1), fixed(other.restitution(), 2)));
}

/// A free ball can only slow down, but one that comes towards a tilted camera seems to speed up.
bool checkCamera(Measurement& result) {
  const Collision& hit = result.collision;
  const auto gains = [&](const FittedBall& ball) {
    const double gain =
        length(ball.path.at(ball.after.farTime).velocity) - length(ball.path.at(hit.time).velocity);
    return gain > tuning::usualMismatch / 2 * length(hit.closing());
  };
  // Topspin also speeds a ball up.
  if (hit.motion == TableMotion::Roll || hit.stuck || hit.balls[0].after.count < tuning::fewMarks ||
      std::ranges::none_of(hit.balls, gains))
    return false;
  report(result, Cause::Tilt,
         tr("a ball speeds up by itself after the hit, so the camera is probably tilted, or else "
            "the table. A tilted camera changes the angle by up to 8 degrees; film from straight "
            "above, or remove the perspective with --corners"));
  return true;
}

void checkRestitution(Measurement& result) {
  const double margin = 2 * result.restitutionUncertainty;
  if (result.restitution + margin >= 0 && result.restitution - margin <= 1 + tuning::usualGain)
    return;
  result.unusable = tr("a restitution of {restitution} cannot be", rough(result.restitution));
  report(result, Cause::ImpossibleRestitution,
         result.unusable + ": " +
             tr(result.restitution < 0
                    ? translatable("the contact may go on past the fit, or a marker be off centre")
                    : translatable("the camera may be tilted, the striker still pushed, or a "
                                   "marker off centre on a spinning puck")));
}

void checkConservation(Measurement& result, const Totals& totals, bool cameraIsNamed) {
  const Collision& hit = result.collision;
  const Vec2 lost = hit.striker.incoming - hit.striker.outgoing;
  const Vec2 gained = hit.target.outgoing - hit.target.incoming;
  // An air track pushes its gliders sideways, so only the momentum along it is conserved.
  const Vec2 whole = totals.momentum(&Total::change);
  const double change = result.outcome == MeasuredOutcome::HeadOn
                            ? abs(dot(whole, unit(hit.closing())))
                            : length(whole);
  // Opposite momenta cancel in the total, but their errors do not.
  const double share = change / (result.pucks.strikerMass * length(hit.striker.incoming) +
                                 result.pucks.targetMass * length(hit.target.incoming));
  const bool isOff =
      share > tuning::usualMismatch && change > tuning::clearSigmas * totals.momentumError();
  if (isOff && share > 2 * tuning::usualMismatch)
    result.unusable = tr("its momentum is not conserved");
  // Whatever the masses are, the two changes of velocity must be opposite.
  if (isOff &&
      (!result.separation || abs(cross(unit(lost), unit(gained))) < 2 * tuning::usualMismatch)) {
    report(result, Cause::WrongMasses,
           tr("momentum changes by {percent}%, probably because of the masses: by the changes in "
              "velocity, the target's is {ratio} times the striker's; see --masses",
              rough(100 * result.momentumChange, 2), rough(length(lost) / length(gained))));
  } else if (isOff && !cameraIsNamed) {
    report(result, result.unusable.empty() ? Cause::MomentumChanges : Cause::MomentumFarOff,
           tr("momentum changes by {percent}%, and no masses would explain it: a ball may have "
              "touched something else, a track may have jumped, or the camera moved",
              rough(100 * result.momentumChange, 2)));
  } else if (result.energyChange > tuning::usualGain &&
             totals.energy.change.value > tuning::clearSigmas * totals.energy.change.error) {
    report(result, Cause::EnergyRises,
           tr("energy rises by {percent}%: the camera may be tilted, or a ball was spinning or "
              "still being pushed",
              rough(100 * result.energyChange, 2)));
  }
}

void checkGeometry(Measurement& result) {
  const Collision& hit = result.collision;
  const std::optional<double> reach = result.pucks.reach;
  if (!reach || hit.isLong || abs(hit.distance() / *reach - 1) <= tuning::usualMismatch) return;
  report(
      result, Cause::WrongRadii,
      tr(hit.distance() > *reach
             ? translatable(
                   "the pucks never touch at the given radii: their centres are {distance} apart "
                   "at the hit, and the radii add up to {reach}. Radii are in the file's unit of "
                   "length; if they are right, the camera may be tilted")
             : translatable("the pucks overlap at the given radii: their centres are {distance} "
                            "apart at the hit, and the radii add up to {reach}. Radii are in the "
                            "file's unit of length; if they are right, the camera may be tilted"),
         rough(hit.distance()), rough(*reach)));
  result.unusable = tr("its pucks do not meet at the given radii");
}

}  // namespace

void addWarnings(Measurement& result, const Totals& totals) {
  checkMarks(result);
  checkCertainty(result);
  const bool cameraIsNamed = checkCamera(result);
  checkRestitution(result);
  checkConservation(result, totals, cameraIsNamed);
  checkGeometry(result);
}

}  // namespace locus
