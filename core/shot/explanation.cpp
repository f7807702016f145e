#include "core/shot/explanation.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "core/base/choice.hpp"
#include "core/base/text.hpp"
#include "core/shot/reference.hpp"

namespace locus {
namespace {

std::string energyDrift(double relative) {
  return fmt::format("{} {}% energy", relative > 0 ? "gained" : "lost",
                     rough(100 * abs(relative), 2));
}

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
  return fmt::format(
      "at offset {} theory gives {} degrees and the simulation {}", rough(worst.shot.offset, 6),
      degreesNear90(worst.expected.separation()),
      agrees ? "agrees"
             : "is " + rough(apart(simulated, worst.expected.separation()).degrees(), 2) +
                   " from that");
}

/// With a moving target, either ball's extra mass may open the angle or close it.
std::string effectOfMasses(const Setup& setup) {
  if (setup.targetMoves()) return "the difference in mass changes the angle";
  return setup.striker.mass > setup.target.mass ? "a heavier striker closes the angle"
                                                : "a lighter striker opens the angle";
}

std::string sticking(const Worst& example) {
  return fmt::format(
      "the balls stick, which is a restitution of 0, so they have no separation. At offset {} they "
      "move on as one "
      "body that turns at {} radians per unit time, and lose {}% of the energy; theory gives {}%. "
      "The rule is only for elastic balls.",
      rough(example.shot.offset, 6), rough(example.shot.spinAfter.x, 4),
      rough(-100 * example.shot.energyChange, 4), rough(-100 * example.expected.energyChange, 4));
}

std::string effectOfMovingTarget(const Setup& setup) {
  const auto [along, across] = setup.targetVelocity;
  if (along > setup.speed) return "a target that strikes from behind closes the angle";
  if (across == 0)
    return along > 0 ? "a target that moves away closes the angle"
                     : "a target that comes to meet the striker opens the angle";
  return along > 0 ? "a target that moves partly the striker's way closes the angle"
                   : "a target that moves partly against the striker opens the angle";
}

std::string remedy(const Setup& setup) {
  if (setup.isTooSoft()) return "the spring is too soft, so try --stiffness auto";
  if (setup.material.isSoft() && !std::holds_alternative<Precise>(setup.integrator)) {
    return fmt::format("try --integrator precise, or a --dt below {}", rough(setup.step()));
  }
  if (setup.dt && setup.material.isSoft()) return "try leaving out --dt";
  return "that is the limit of double precision here, so try a wider --tolerance";
}

std::string numericalError(const Verification& result, const Setup& setup) {
  std::string what;
  if (result.steppedOver > 0) {
    what = fmt::format("stepped clean over {} grazing hit{}", result.steppedOver,
                       result.steppedOver == 1 ? "" : "s");
  }
  if (result.energyError && result.directionError && result.separationError) {
    const Worst& energy = *result.energyError;
    if (!what.empty()) what += ", ";
    if (energy.size > result.relativeTolerance()) {
      what += energyDrift(energy.shot.energyChange - energy.expected.energyChange) + " and ";
    }
    what += fmt::format("bent an angle by up to {} degrees",
                        rough(greater(result.directionError->size, result.separationError->size)));
  }
  return fmt::format("numerical error, not physics: {} {}; {}.",
                     setup.material.isRigid() ? "rounding" : "the integrator", what, remedy(setup));
}

}  // namespace

bool readsAsRightAngle(Angle separation) {
  return fixed(separation.degrees(), shownDecimals) == fixed(90, shownDecimals);
}

std::string explain(Cause cause, const Verification& result, const Setup& ofSweep) {
  const std::optional<Worst>& quoted =
      cause == Cause::NumericalError ? result.directionError : result.example;
  const Setup& setup = quoted ? quoted->setup : ofSweep;
  // Theory's figure is for all causes together, so it is given once, with the last of them.
  const auto physical =
      std::ranges::count_if(result.causes, [](Cause one) { return one < Cause::NumericalError; });
  const bool isLast =
      physical > 0 && cause == result.causes[static_cast<std::size_t>(physical - 1)];
  const std::string figure = !isLast ? ""
                                     : (physical == 1   ? ": "
                                        : physical == 2 ? ". With both causes, "
                                                        : ". With all causes, ") +
                                           comparison(result);
  switch (cause) {
    case Cause::UnequalMasses:
      return fmt::format("unequal masses ({} against {}): {}. The rule is only for equal masses.",
                         exact(setup.striker.mass), exact(setup.target.mass),
                         isLast ? comparison(result) : effectOfMasses(setup));
    case Cause::Restitution:
      if (result.example && setup.material.isSticky()) return sticking(*result.example);
      return fmt::format(
          "restitution {} loses energy, which {} the angle{}. The rule is only for elastic "
          "balls.",
          exact(setup.material.restitution()), setup.targetMoves() ? "changes" : "closes", figure);
    case Cause::Friction:
      return fmt::format(
          "friction {} pushes across the line of centres, and trades energy with spin{}. The "
          "rule is only for smooth balls.",
          exact(setup.material.friction().coefficient), figure);
    case Cause::MovingTarget:
      return fmt::format(
          "{}, since an elastic hit between equal masses keeps the dot product of their "
          "velocities{}. The rule is "
          "only for a target that rests, or moves at right angles to the striker.",
          effectOfMovingTarget(setup), figure);
    case Cause::NumericalError:
      return numericalError(result, setup);
    case Cause::NothingMeasured:
      break;
  }
  return fmt::format(
      "nothing measured: every shot missed or was head-on. Offsets of size {} to under {} scatter.",
      rough(headOnOffset * setup.reach()), rough(setup.reach(), 6));
}

std::optional<std::string> whyNotRightAngle(const Setup& setup, const Shot& shot) {
  const std::optional<Angle> separation = shot.separation();
  if (!separation || readsAsRightAngle(*separation)) return std::nullopt;
  const std::optional<theory::Prediction> expected =
      referenceSolution(setup, shot.offset, Accuracy::ForCaptions);
  if (!expected) return std::nullopt;

  std::string reasons;
  const auto add = [&](const std::string& reason) {
    reasons += (reasons.empty() ? "" : "; ") + reason;
  };
  if (setup.striker.mass != setup.target.mass) add(effectOfMasses(setup));
  if (setup.targetVelocity.x != 0) add(effectOfMovingTarget(setup));
  if (setup.material.hasFriction()) {
    if (!setup.material.isElastic())
      add(fmt::format("restitution {} loses energy", rough(setup.material.restitution())));
    add(fmt::format("friction {} throws the target by {}°",
                    rough(setup.material.friction().coefficient),
                    fixed(abs(throwOf(setup, shot).value_or(Angle{}).degrees()), 1)));
  } else if (!setup.material.isElastic()) {
    add(fmt::format("restitution {} loses {}% of the energy", rough(setup.material.restitution()),
                    rough(-100 * expected->energyChange, 2)));
  }
  if (reasons.empty() || !readsAsRightAngle(rightAngle + *separation - expected->separation())) {
    add(fmt::format("numerical error: {} {}", nameOf(setup.integrator),
                    energyDrift(shot.energyChange - expected->energyChange)));
  }
  return "Not 90°: " + reasons;
}

std::optional<std::string> whyUnstable(const Setup& setup) {
  if (!setup.unstable) return std::nullopt;
  return setup.isTooSoft() ? "Unstable, not physics: the spring is too soft, so the balls can pass "
                             "through each other"
                           : "Unstable, not physics: the time step is too long for the contact";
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
    return fmt::format("The balls would meet again at time {}, and that hit is not simulated",
                       rough(*time));
  const std::optional<Angle> first = shot.strikerAngle();
  const std::optional<Angle> last = shot.onCloth.strikerAngle;
  if (!last) return "The striker stops dead";
  if (!first)
    return abs(last->degrees()) < 90 ? "Topspin carries the striker on"
                                     : "Backspin draws the striker back";
  if (readsAsRightAngle(rightAngle + apart(*first, *last)))
    return "With no topspin or backspin, the striker keeps its line";
  return fmt::format("{} bends the striker from {}° to {}°",
                     abs(last->degrees()) < abs(first->degrees()) ? "Topspin" : "Backspin",
                     fixed(abs(first->degrees()), 1), fixed(abs(last->degrees()), 1));
}

}  // namespace locus
