#include "app/cli/command.hpp"
#include "app/cli/help.hpp"
#include "app/cli/inputs.hpp"
#include "app/cli/report.hpp"
#include "app/cli/table_recordings.hpp"
#include "app/cli/tracks.hpp"
#include "app/terminal.hpp"
#include "core/base/choice.hpp"
#include "core/base/language.hpp"
#include "core/base/text.hpp"
#include "core/base/unicode.hpp"
#include "core/output/still.hpp"
#include "core/picture/figures/track_figures.hpp"
#include "core/picture/image_format.hpp"
#include "core/picture/picture_settings.hpp"
#include "core/scene/file/scene_writer.hpp"
#include "core/scene/resolve/recording_settings.hpp"
#include "core/tracks/fit/model_fit.hpp"
#include "core/tracks/fit/prediction.hpp"
#include "core/tracks/lab_report.hpp"

namespace locus {

namespace {

constexpr Option modelFileOption{
    "output", "FILE",
    "a table; the model as a scene if it ends in .toml; or a figure in .png, .svg or .pdf", 'o'};

std::string summary(const ModelFit& fit) {
  std::string text = trPlural("Rigid pucks, fitted to {count} shot:",
                              "Rigid pucks, fitted to {count} shots:", fit.shots.size()) +
                     "\n";
  for (std::size_t i = 0; i < parameterKeys.size(); ++i) {
    const std::optional<double> error = fit.uncertainties.at(i);
    text += fmt::format(
        "  {:<24}{}\n", parameterKeys.at(i),
        error ? withError({fit.values.at(i), *error}) : tr("not fixed by these recordings"));
  }
  if (fit.medianMiss)
    text += wrapped(tr("Predicted by a fit to the others, a separation is missed by a median of "
                       "{median} degrees, and the worst tenth by {worst} or more.",
                       rough(fit.medianMiss->degrees(), 2),
                       rough(fit.worstTenthMiss.value_or(Angle{}).degrees(), 2)),
                    0);
  return text + "\n";
}

void writeFit(Report& report, const MeasuredFiles& work, const ModelFit& fit) {
  Record head;
  for (std::size_t i = 0; i < parameterKeys.size(); ++i) {
    const std::string key(parameterKeys.at(i));
    append(head, {{key, fit.values.at(i)}, {key + "_uncertainty", cell(fit.uncertainties.at(i))}});
  }
  std::vector<std::string> errors = work.errors;
  append(errors, fit.leftOut);
  append(head, {{"median_miss_deg", inDegrees(fit.medianMiss)},
                {"worst_tenth_miss_deg", inDegrees(fit.worstTenthMiss)},
                {"errors", errors},
                {"warnings", fit.warnings}});
  if (report.format == TableFormat::Table) report.out.write(summary(fit));
  int width = 4;
  for (const Measurement& shot : work.shots)
    width = std::max(width, static_cast<int>(codePoints(shot.file).size()));
  using enum Notation;
  TableWriter table(report.out, report.format,
                    {{"file", "file", width},
                     {"separation_deg", "measured°", 10, 2, Decimals},
                     {"predicted_separation_deg", "predicted°", 10, 2, Decimals},
                     {"frictionless_separation_deg", "without friction°", 17, 2, Decimals}},
                    "shots", head);
  for (const FittedShot& one : fit.shots) {
    const Measurement& shot = work.shots[one.index];
    table.row({shot.file, shot.separation ? Cell(shot.separation->angle.degrees()) : Cell(),
               inDegrees(one.predicted), inDegrees(one.withoutFriction)});
  }
  table.finish();
}

ExitStatus runFit(const Arguments& arguments) {
  if (arguments.operands.empty())
    fail("fit needs recordings; 'locus measure --sample' makes one to try");
  Report report(arguments, "fitting", {ImageFormat::Png, ImageFormat::Svg, ImageFormat::Pdf});
  if (*arguments.settings.table != TableKind::None) return fitWholeTable(arguments, report);
  MeasuredFiles work = measureLab(readOperands(arguments, Strobes::Skipped)).used;
  findArrivals(work.shots);
  tellOf(work);
  const ModelFit fit = fitModel(work.shots);
  warn(fit.leftOut);
  warn(fit.warnings);
  if (report.file) {
    const Appearance look = makeAppearance(arguments.settings);
    const Measurement& first = work.shots[fit.shots.front().index];
    report.file->commit(
        report.image
            ? encodeStill(*report.image, fitFigure({.shots = work.shots, .fit = &fit}, look),
                          {look.title, summary(fit)})
            : writeScene(sceneOf(first, rigidModel(fit.values, first.pucks.inertia))));
  }
  writeFit(report, work, fit);
  report.commit();
  return ExitStatus::Done;
}

}  // namespace

Command fitCommand() {
  std::vector<Field> settings = measuringSettings();
  append(settings, {&Settings::table, &Settings::cushionHeight});
  return {.name = "fit",
          .operands = "FILE...",
          .mostOperands = std::numeric_limits<std::size_t>::max(),
          .summary =
              "Find the restitution and friction, or with --table the cloth and cushions, from "
              "recordings.",
          .options = {modelFileOption, formatOption},
          .settings = without(
              settings, {&Settings::restitution, &Settings::friction,
                         &Settings::tangentialRestitution, &Settings::figure, &Settings::zoom,
                         &Settings::panX, &Settings::panY, &Settings::time, &Settings::threads,
                         &Settings::author, &Settings::paper, &Settings::hide}),
          .ownSettings = ownSettingsOfRecordings(),
          .examples = {{"locus fit sample.txt -o model.toml",
                        "the model as a scene; more recordings fix more of it"}},
          .run = runFit};
}

}  // namespace locus
