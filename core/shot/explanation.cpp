#include "core/shot/explanation.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/choice.hpp"
#include "core/base/language.hpp"
#include "core/base/text.hpp"
#include "core/shot/reference.hpp"

namespace locus {
namespace {

/// Decimals enough to tell an angle from 90.
std::string degreesNear90(Angle angle) {
  const double shortfall = greater(abs(angle.degrees() - 90), 1e-12);
  return fixed(angle.degrees(),
               static_cast<int>(greater(1.0, 1 - std::floor(std::log10(shortfall)))));
}

std::string comparison(const Verification& result) {
  if (!result.example) return {};
  const Worst& worst = *result.example;
  const Angle simulated = angleBetween(worst.shot.strikerVelocity, worst.shot.targetVelocity);
  const bool agrees = apart(simulated, worst.expected.separation()) <= result.tolerance;
  return tr(agrees
                ? translatable(
                      "at offset {offset} theory gives {angle} degrees and the simulation agrees")
                : translatable("at offset {offset} theory gives {angle} degrees and the simulation "
                               "is {error} from that"),
            rough(worst.shot.offset, 6), degreesNear90(worst.expected.separation()),
            rough(apart(simulated, worst.expected.separation()).degrees(), 2));
}

/// With a moving target, either ball's extra mass may open the angle or close it.
std::string effectOfMasses(const Setup& setup) {
  if (setup.targetMoves()) return tr("the difference in mass changes the angle");
  return setup.striker.mass > setup.target.mass ? tr("a heavier striker closes the angle")
                                                : tr("a lighter striker opens the angle");
}

std::string sticking(const Worst& example) {
  return tr(
      "the balls stick, which is a restitution of 0, so they have no separation. At offset "
      "{offset} they move on as one body that turns at {spin} radians per unit time, and lose "
      "{percent}% of the energy; theory gives {theory}%. The rule is only for elastic balls.",
      rough(example.shot.offset, 6), rough(example.shot.spinAfter.x, 4),
      rough(-100 * example.shot.energyChange, 4), rough(-100 * example.expected.energyChange, 4));
}

std::string effectOfMovingTarget(const Setup& setup) {
  const auto [along, across] = setup.targetVelocity;
  if (along > setup.speed) return tr("a target that strikes from behind closes the angle");
  if (across == 0)
    return along > 0 ? tr("a target that moves away closes the angle")
                     : tr("a target that comes to meet the striker opens the angle");
  return along > 0 ? tr("a target that moves partly the striker's way closes the angle")
                   : tr("a target that moves partly against the striker opens the angle");
}

std::string effectOfRelativity(const Setup& setup) {
  return tr("relativity closes the angle at {fraction} of the speed of light",
            rough(setup.speed / setup.lightSpeed, 4));
}

std::string remedy(const Setup& setup) {
  if (setup.isTooSoft()) return tr("the spring is too soft, so try --stiffness auto");
  if (!setup.material.isRigid() && !std::holds_alternative<Precise>(setup.integrator)) {
    return tr("try --integrator precise, or a --dt below {step}", rough(setup.step()));
  }
  if (setup.dt && !setup.material.isRigid()) return tr("try leaving out --dt");
  return tr("that is the limit of double precision here, so try a wider --tolerance");
}

std::string numericalError(const Verification& result, const Setup& setup) {
  std::string what;
  if (result.steppedOver > 0)
    what = tr("grazing hits that were stepped clean over: {count}", result.steppedOver) + "; ";
  if (result.energyError && result.directionError && result.separationError) {
    const Worst& energy = *result.energyError;
    const double drift = energy.shot.energyChange - energy.expected.energyChange;
    const std::string percent = rough(100 * abs(drift), 2);
    const std::string angle =
        rough(greater(result.directionError->size, result.separationError->size));
    const bool rigid = setup.material.isRigid();
    if (energy.size <= result.relativeTolerance())
      what += tr(rigid ? translatable("rounding bent an angle by up to {angle} degrees")
                       : translatable("the integrator bent an angle by up to {angle} degrees"),
                 angle);
    else if (drift > 0)
      what += tr(
          rigid
              ? translatable(
                    "rounding gained {percent}% energy and bent an angle by up to {angle} degrees")
              : translatable("the integrator gained {percent}% energy and bent an angle by up to "
                             "{angle} degrees"),
          percent, angle);
    else
      what += tr(
          rigid ? translatable(
                      "rounding lost {percent}% energy and bent an angle by up to {angle} degrees")
                : translatable("the integrator lost {percent}% energy and bent an angle by up to "
                               "{angle} degrees"),
          percent, angle);
    what += "; ";
  }
  return tr("numerical error, not physics: {findings}.", what + remedy(setup));
}

}  // namespace

bool readsAsRightAngle(Angle separation) {
  return fixed(separation.degrees(), shownDecimals) == fixed(90, shownDecimals);
}

std::string explain(MissCause cause, const Verification& result, const Setup& ofSweep) {
  const std::optional<Worst>& quoted =
      cause == MissCause::NumericalError ? result.directionError : result.example;
  const Setup& setup = quoted ? quoted->setup : ofSweep;
  // Theory's figure is for all causes together, so it is given once, with the last of them.
  const auto physical = std::ranges::count_if(
      result.causes, [](MissCause one) { return one < MissCause::NumericalError; });
  const bool isLast =
      physical > 0 && cause == result.causes[static_cast<std::size_t>(physical - 1)];
  const auto withFigure = [&](const std::string& reason) {
    if (!isLast) return reason + ". ";
    if (physical == 1) return reason + ": " + comparison(result) + ". ";
    return reason + ". " +
           tr(physical == 2 ? translatable("With both causes, {comparison}.")
                            : translatable("With all causes, {comparison}."),
              comparison(result)) +
           " ";
  };
  switch (cause) {
    case MissCause::UnequalMasses:
      return tr(
          "unequal masses ({striker} against {target}): {effect}. The rule is only for equal "
          "masses.",
          setup.striker.mass, setup.target.mass,
          isLast ? comparison(result) : effectOfMasses(setup));
    case MissCause::Restitution:
      if (result.example && setup.material.isSticky()) return sticking(*result.example);
      return withFigure(
                 tr(setup.targetMoves()
                        ? translatable(
                              "restitution {restitution} loses energy, which changes the angle")
                        : translatable(
                              "restitution {restitution} loses energy, which closes the angle"),
                    setup.material.restitution())) +
             tr("The rule is only for elastic balls.");
    case MissCause::Friction:
      return withFigure(tr("friction {friction} pushes across the line of centres, and trades "
                           "energy with spin",
                           setup.material.friction().coefficient)) +
             tr("The rule is only for smooth balls.");
    case MissCause::MovingTarget:
      return withFigure(tr("{effect}, since an elastic hit between equal masses keeps the dot "
                           "product of their velocities",
                           effectOfMovingTarget(setup))) +
             tr("The rule is only for a target that rests, or moves at right angles to the "
                "striker.");
    case MissCause::Relativity:
      return withFigure(effectOfRelativity(setup)) +
             tr("The rule is only for speeds far below that of light.");
    case MissCause::NumericalError:
      return numericalError(result, setup);
    case MissCause::NothingMeasured:
      break;
  }
  return tr(
      "nothing measured: every shot missed or was head-on. Offsets of size {least} to under {most} "
      "scatter.",
      rough(headOnOffset * setup.reach()), rough(setup.reach(), 6));
}

std::optional<std::string> whyNotRightAngle(const Setup& setup, const Shot& shot) {
  const std::optional<Angle> separation = shot.separation();
  if (!separation || readsAsRightAngle(*separation)) return std::nullopt;
  const std::optional<theory::Prediction> expected =
      referenceSolution(setup, shot.offset, Accuracy::ForCaptions);
  if (!expected) return std::nullopt;

  std::string reasons;
  const auto add = [&](const std::string& reason) { addItem(reasons, "; ", reason); };
  if (setup.striker.mass != setup.target.mass) add(effectOfMasses(setup));
  if (setup.targetVelocity.x != 0) add(effectOfMovingTarget(setup));
  if (setup.isRelativistic()) add(effectOfRelativity(setup));
  if (setup.material.hasFriction()) {
    if (!setup.material.isElastic())
      add(tr("restitution {restitution} loses energy", rough(setup.material.restitution())));
    add(tr("friction {friction} throws the target by {angle}°",
           rough(setup.material.friction().coefficient),
           fixed(abs(throwOf(setup, shot).value_or(Angle{}).degrees()), 1)));
  } else if (!setup.material.isElastic()) {
    add(tr("restitution {restitution} loses {percent}% of the energy",
           rough(setup.material.restitution()), rough(-100 * expected->energyChange, 2)));
  }
  if (reasons.empty() || !readsAsRightAngle(rightAngle + *separation - expected->separation())) {
    const double drift = shot.energyChange - expected->energyChange;
    add(tr(drift > 0 ? translatable("numerical error: {integrator} gained {percent}% energy")
                     : translatable("numerical error: {integrator} lost {percent}% energy"),
           nameOf(setup.integrator), rough(100 * abs(drift), 2)));
  }
  return tr("Not 90°: {reasons}", reasons);
}

std::optional<std::string> whyUnstable(const Setup& setup) {
  if (!setup.unstable) return std::nullopt;
  return setup.isTooSoft() ? tr("Unstable, not physics: the spring is too soft, so the balls can "
                                "pass through each other")
                           : tr("Unstable, not physics: the time step is too long for the contact");
}

std::optional<Angle> throwOf(const Setup& setup, const Shot& shot) {
  const std::optional<Angle> thrown = shot.targetAngle();
  const std::optional<Angle> smooth =
      ShotSimulator(setup.withoutFriction()).simulate(shot.offset).targetAngle();
  return thrown && smooth ? std::optional(turn(*smooth, *thrown)) : std::nullopt;
}

std::optional<std::string> whatTheClothDoes(const Setup& setup, const Shot& shot) {
  if (!setup.cloth || shot.outcome == Outcome::Miss) return std::nullopt;
  if (const std::optional<double> time = shot.onCloth.secondHit)
    return tr("The balls meet again at time {time}", rough(*time));
  const std::optional<Angle> first = shot.strikerAngle();
  const std::optional<Angle> last = shot.onCloth.strikerAngle;
  if (!last) return tr("The striker stops dead");
  // Head-on, the striker keeps its line whatever its spin is.
  if (!first || (shot.outcome == Outcome::HeadOn && setup.cloth->roll != 0))
    return abs(last->degrees()) < 90 ? tr("Topspin carries the striker on")
                                     : tr("Backspin draws the striker back");
  if (readsAsRightAngle(rightAngle + apart(*first, *last)))
    return tr("With no topspin or backspin, the striker keeps its line");
  return tr(abs(last->degrees()) < abs(first->degrees())
                ? translatable("Topspin bends the striker from {first}° to {last}°")
                : translatable("Backspin bends the striker from {first}° to {last}°"),
            fixed(abs(first->degrees()), 1), fixed(abs(last->degrees()), 1));
}

}  // namespace locus
