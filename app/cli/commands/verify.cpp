#include "app/cli/help.hpp"
#include "app/cli/inputs.hpp"
#include "app/cli/report.hpp"
#include "core/base/choice.hpp"
#include "core/base/language.hpp"
#include "core/base/text.hpp"
#include "core/picture/draw/labels.hpp"
#include "core/shot/explanation.hpp"

namespace locus {
namespace {

Cell sizeOf(const std::optional<Worst>& worst) {
  return worst ? Cell(worst->size) : Cell();
}

Record recordOf(const Verification& result, const Setup& setup) {
  std::vector<std::string> causes;
  std::vector<std::string> explanations;
  for (const MissCause cause : result.causes) {
    causes.emplace_back(nameOf(cause));
    explanations.push_back(explain(cause, result, setup));
  }
  return {{"holds", result.holds()},
          {"shots", result.shots},
          {"measured", result.measured},
          {"max_error_deg", sizeOf(result.fromRightAngle)},
          {"max_theory_error_deg", sizeOf(result.directionError)},
          {"max_energy_error", sizeOf(result.energyError)},
          {"max_momentum_error", sizeOf(result.momentumError)},
          {"causes", causes},
          {"explanations", explanations},
          {"momentum_imposed", true},
          {"max_angular_momentum_error", sizeOf(result.angularMomentumError)}};
}

std::string checkLine(const std::string& what, const std::optional<Worst>& worst, double allowed,
                      std::string_view unit) {
  if (!worst) return {};
  return fmt::format("  {:<6}{:<36}{:>10} {:<9}{:>9} {:>13}\n",
                     worst->size <= allowed ? tr("ok") : tr("FAIL"), what,
                     localNumber(rough(worst->size, 3)), unit, localNumber(rough(allowed, 2)),
                     localNumber(rough(worst->shot.offset, 6)));
}

std::string verdict(const Verification& result, const Sweep& sweep) {
  const Setup& setup = sweep.setup;
  std::string text =
      tr(result.holds() ? translatable("The 90-degree rule holds.")
                        : translatable("The 90-degree rule is not confirmed.")) +
      "\n\n" + setupCaption(setup) + "\n" +
      tr("Shots: {count}, with an angle to measure: {measured}", result.shots, result.measured) +
      "\n";
  if (const std::optional<Variation>& varied = sweep.variation)
    text +=
        tr("The {setting} runs from {from} to {to}, at offset {offset}", varied->label,
           rough(varied->values.from, 6), rough(varied->values.to, 6), rough(varied->offset, 6)) +
        "\n";
  if (result.measured + result.stuck > 0) {
    const double degrees = result.tolerance.degrees();
    text += fmt::format("\n{:>54}{:>19}{:>14}\n", tr("worst"), tr("allowed"), tr("at offset"));
    text += checkLine(tr("separation from 90"), result.fromRightAngle, degrees, tr("degrees"));
    text += checkLine(tr("each direction against theory"), result.directionError, degrees,
                      tr("degrees"));
    text += checkLine(tr("energy against theory"), result.energyError, result.relativeTolerance(),
                      tr("relative"));
    text += checkLine(tr("angular momentum"), result.angularMomentumError,
                      result.relativeTolerance(), tr("relative"));
    if (setup.cloth)
      text += "\n" + wrapped(tr("The separation is that just after the hit. The directions include "
                                "those once the balls roll."),
                             0);
    text += "\n" +
            wrapped(tr("Momentum is imposed, not checked: a shot integrates the motion of one ball "
                       "relative to the other, and shares the change between them by mass."),
                    0);
  }
  if (!result.holds()) text += "\n" + tr("Why:") + "\n";
  for (const MissCause cause : result.causes)
    text += "  - " + wrapped(explain(cause, result, setup), 4);
  return text;
}

ExitStatus runVerify(const Arguments& arguments) {
  const SweepJob job = sweepJob(arguments, sceneFor(arguments));
  const Setup& setup = job.sweep.setup;
  Report report(arguments, "verifying");
  const Verification result = verify(job.sweep.axis(), Angle::fromDegrees(*job.settings.tolerance),
                                     job.threads, report.progressLine.callback());
  if (report.format == TableFormat::Table) {
    report.out.write(verdict(result, job.sweep));
  } else {
    writeRecord(report.out, report.format, recordOf(result, setup));
  }
  const ExitStatus status = result.holds() ? ExitStatus::Done : ExitStatus::NotConfirmed;
  try {
    report.commit();
  } catch (const ClosedPipe&) {
    return status;  // The verdict stands, read or not.
  }
  return status;
}

}  // namespace

Command verifyCommand() {
  std::vector<Field> settings =
      settingsOn({Topic::Offsets, Topic::Shot, Topic::Physics, Topic::Verdict, Topic::Machine});
  settings.emplace_back(&Settings::language);
  return {.name = "verify",
          .operands = "[SCENE]",
          .summary = "Check that the balls part at 90 degrees, and if they do not, say why.",
          .options = {outputOption, formatOption},
          .settings = without(settings, {&Settings::duration, &Settings::dotInterval}),
          .examples = {{"locus verify", "the classic sweep, which passes"},
                       {"locus verify --integrator constant-force",
                        "the classic time step, which fails with exit status 1"}},
          .run = runVerify};
}

}  // namespace locus
