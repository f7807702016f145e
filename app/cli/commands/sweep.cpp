#include "app/cli/inputs.hpp"
#include "app/cli/report.hpp"
#include "core/base/choice.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/scene/resolve/sweep_settings.hpp"
#include "core/tables/result_tables.hpp"

namespace locus {
namespace {

constexpr Option summaryOption{"summary", "", "print only the count and the extreme separations"};
constexpr Option lociOption{"loci", "", "write each shot's dots instead, by default as CSV"};

void writeSummary(Report& report, const SweepJob& job, const Record& head) {
  const SweepSummary summary =
      summarise(job.sweep.axis(), job.threads, report.progressLine.callback());
  Record record = report.format == TableFormat::Json ? head : Record{};
  append(record, {{"count", summary.count},
                  {"min_separation_deg", inDegrees(summary.minSeparation)},
                  {"max_separation_deg", inDegrees(summary.maxSeparation)}});
  writeRecord(report.out, report.format, record);
}

void writeLoci(Report& report, const Sweep& sweep, const Record& head) {
  const SweepAxis axis = sweep.axis();
  const auto shots = static_cast<double>(axis.values.count);
  if (shots * sweep.dots.count() > limits::rows) {
    fail("--loci would write {} rows; at most {} are allowed, so lower --count",
         rough(shots * sweep.dots.count()), rough(limits::rows));
  }
  std::vector<Column> columns;
  if (sweep.variation) columns.push_back(columnOf(*sweep.variation));
  for (const auto* name : {"offset", "t", "striker_x", "striker_y", "target_x", "target_y"}) {
    columns.push_back({name, name, 12});
  }
  TableWriter table(report.out, report.format, columns, "dots", head);
  const std::vector<double> times = sweep.dots.times();
  const Progress progress = report.streamingProgress();
  for (std::size_t i = 0; i < axis.values.count; ++i) {
    const auto [setup, offset] = axis[i];
    for (const Snapshot& dot : Trajectory(setup, offset).at(times)) {
      const auto cells = std::to_array<Cell>({axis.values[i], offset, dot.time,
                                              dot.striker.position.x, dot.striker.position.y,
                                              dot.target.position.x, dot.target.position.y});
      table.row(std::span(cells).last(columns.size()));
    }
    progress(static_cast<double>(i) / shots);
  }
  table.finish();
}

ExitStatus sweepTable(const Arguments& arguments, const Scene& scene) {
  if (arguments.has(summaryOption) || arguments.has(lociOption))
    fail(
        "--summary and --loci are for two balls alone; 'locus run' writes the paths of a shot on a "
        "table");
  Warnings warnings;
  const std::optional<TableSweep> sweep = makeExperiment(scene, warnings).sweep;
  if (!sweep) throw Error(warnings.back());
  warn(warnings);
  const Settings& flags = arguments.settings;
  const bool sweepsAim = sweep->varied->topic == Topic::Offsets;
  const bool picksOne = sweepsAim && (flags.cut.given || flags.offset.given);
  Report report(arguments, "sweeping");
  writeTableShots(report.out, report.format, *sweep,
                  picksOne ? EvenRange{sweep->value(), sweep->value(), 1} : sweep->values,
                  {{"settings", settingsJson(scene.settings)}}, report.streamingProgress());
  report.commit();
  return ExitStatus::Done;
}

ExitStatus runSweep(const Arguments& arguments) {
  if (arguments.has(summaryOption) && arguments.has(lociOption)) {
    fail("--summary and --loci ask for different tables; give one of them");
  }
  const Scene scene = sceneFor(arguments);
  if (!scene.isSweep() && (scene.settings.striker.given || scene.settings.target.given))
    return sweepTable(arguments, scene);
  const SweepJob job = sweepJob(arguments, scene);
  const Record head{{"settings", settingsJson(explicitSettings(job.sweep, job.settings))},
                    {"momentum_imposed", true}};
  Report report(arguments, "sweeping");
  if (arguments.has(lociOption)) {
    if (report.format == TableFormat::Table && !arguments.has(formatOption)) {
      report.format = TableFormat::Csv;
    }
    writeLoci(report, job.sweep, head);
  } else if (arguments.has(summaryOption)) {
    writeSummary(report, job, head);
  } else {
    writeShots(report.out, report.format, job.sweep, head, job.threads, report.streamingProgress());
  }
  report.commit();
  return ExitStatus::Done;
}

}  // namespace

Command sweepCommand() {
  return {
      .name = "sweep",
      .operands = "[SCENE]",
      .summary = "Simulate a shot at each offset, and print one row for each.",
      .options = {outputOption, formatOption, summaryOption, lociOption},
      .settings =
          settingsOn({Topic::Offsets, Topic::Shot, Topic::Physics, Topic::Table, Topic::Machine}),
      .examples = {{"locus sweep --step 10", "eleven shots, as a table"},
                   {"locus sweep --vary mass --from 1 --to 4 --step 1",
                    "four masses, at one offset"},
                   {"locus sweep cue --vary cut --step 20", "where the balls end on a pool table"},
                   {"locus sweep --target-mass 2 -o heavy.csv", "every field, at full precision"}},
      .run = runSweep};
}

}  // namespace locus
