#include "app/cli/inputs.hpp"
#include "app/cli/report.hpp"
#include "core/base/choice.hpp"
#include "core/base/text.hpp"
#include "core/shot/convergence.hpp"

namespace locus {
namespace {

void writePoints(Report& report, const std::vector<ConvergenceSeries>& all) {
  Record orders;
  for (const ConvergenceSeries& series : all) {
    orders.push_back({std::string(nameOf(series.integrator)), cell(series.order)});
  }
  TableWriter table(report.out, report.format,
                    {{"integrator", "integrator", 16},
                     {"dt", "step", 11, 3},
                     {"error_deg", "median error°", 14, 3},
                     {"max_error_deg", "worst error°", 13, 3},
                     {"order"}},
                    "runs", {{"against", std::string("theory")}, {"orders", toJson(orders)}});
  for (const ConvergenceSeries& series : all) {
    for (const ConvergencePoint& point : series.points) {
      table.row({std::string(nameOf(series.integrator)), point.dt, point.error.degrees(),
                 point.worstError.degrees(), cell(series.order)});
    }
  }
  table.finish();
}

ExitStatus runConverge(const Arguments& arguments) {
  const SweepJob job = sweepJob(arguments, sceneFor(arguments));
  const Setup& setup = job.sweep.setup;
  if (job.sweep.variation)
    failAt(job.settings.vary.place, "converge sweeps the step itself, over offsets; leave it out");
  Report report(arguments, "converging");
  const std::vector<ConvergenceSeries> all =
      converge(setup, job.sweep.offsets, job.threads, report.progressLine.callback());
  writePoints(report, all);
  if (report.format == TableFormat::Table) {
    report.out.write("\nErrors are in each ball's direction, against theory.\n");
    for (const ConvergenceSeries& series : all) {
      report.out.write(fmt::format(
          "{:>16}: {}\n", nameOf(series.integrator),
          series.order ? "observed order " + fixed(*series.order, 2) : "no order above rounding"));
    }
  }
  report.commit();
  return ExitStatus::Done;
}

}  // namespace

Command convergeCommand() {
  return {
      .name = "converge",
      .operands = "[SCENE]",
      .summary = "Show the error against the time step for each integrator, with its order.",
      .options = {outputOption, formatOption},
      .settings =
          without(settingsOn({Topic::Offsets, Topic::Shot, Topic::Physics, Topic::Machine}),
                  {&Settings::integrator, &Settings::vary, &Settings::allowUnstable,
                   &Settings::tangentialRestitution, &Settings::cloth, &Settings::roll,
                   &Settings::rollingResistance, &Settings::tableFriction, &Settings::spinDecay,
                   &Settings::lightSpeed, &Settings::duration, &Settings::dotInterval}),
      .ownSettings = {{&Settings::from,
                       "first offset (default: -5/6 of the reach, which is the sum of the radii)"},
                      {&Settings::to, "last offset (default: 5/6 of the reach)"},
                      {&Settings::count, "number of shots, of which at most 201 are used", "201"},
                      {&Settings::contact, "contact law", "spring",
                       "spring|hertz|inverse-square|dipole"},
                      {&Settings::inertia, "moment of inertia over mass x radius^2", "0.5"},
                      {&Settings::dt,
                       "the first and longest time step (default: chosen from the contact time)"}},
      .examples = {{"locus converge", "over the classic sweep"},
                   {"locus converge --contact hertz --dt 0.1 -o hertz.csv",
                    "every integrator from the same first step"}},
      .run = runConverge};
}

}  // namespace locus
