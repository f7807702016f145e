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
  std::string text =
      tr("Rigid pucks, fitted to the shots ({count}):", {{"count", fit.shots.size()}}) + "\n";
  for (std::size_t i = 0; i < parameterKeys.size(); ++i) {
    const std::optional<double> error = fit.uncertainties.at(i);
    text += fmt::format(
        "  {:<24}{}\n", parameterKeys.at(i),
        error ? withError({fit.values.at(i), *error}) : tr("not fixed by these recordings"));
  }
  if (fit.medianMiss)
    text += wrapped(tr("Predicted by a fit to the others, a separation is missed by a median of "
                       "{median} degrees, and the worst tenth by {worst} or more.",
                       {{"median", rough(fit.medianMiss->degrees(), 2)},
                        {"worst", rough(fit.worstTenthMiss.value_or(Angle{}).degrees(), 2)}}),
                    0);
  return text + "\n";
}

void writeFit(Report& report, const MeasuredFiles& work, const ModelFit& fit) {
  Record head;
  for (std::size_t i = 0; i < parameterKeys.size(); ++i) {
    const std::string key(parameterKeys.at(i));
    head.insert(head.end(),
                {{key, fit.values.at(i)}, {key + "_uncertainty", cell(fit.uncertainties.at(i))}});
  }
  std::vector<std::string> errors = work.errors;
  errors.insert(errors.end(), fit.leftOut.begin(), fit.leftOut.end());
  head.insert(head.end(), {{"median_miss_deg", inDegrees(fit.medianMiss)},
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
  const std::filesystem::path path = arguments.value(modelFileOption).value_or("");
  const std::optional<ImageFormat> image = choiceCalled<ImageFormat>(extensionOf(path));
  if (image && !isStill(*image))
    fail("-o {}: a fit is drawn as .png, .svg or .pdf", inQuotes(path.string()));
  if (*arguments.settings.table != TableKind::None) return fitWholeTable(arguments);
  // With a figure or a scene in the file, the table still goes to standard output.
  std::optional<OutputFile> file;
  Arguments forTable = arguments;
  if (image || extensionOf(path) == "toml") {
    file.emplace(path);
    forTable.options.erase(modelFileOption.name);
  }
  Report report(forTable, "fitting");

  MeasuredFiles work = measureLab(readOperands(arguments, Strobes::Skipped)).used;
  findArrivals(work.shots);
  tellOf(work);
  const ModelFit fit = fitModel(work.shots);
  warn(fit.leftOut);
  warn(fit.warnings);
  if (file) {
    const Appearance look = makeAppearance(arguments.settings);
    const Measurement& first = work.shots[fit.shots.front().index];
    file->write(image ? encodeStill(*image, fitFigure({.shots = work.shots, .fit = &fit}, look),
                                    {look.title, summary(fit)})
                      : writeScene(sceneOf(first, rigidModel(fit.values, first.pucks.inertia))));
    file->commit();
  }
  writeFit(report, work, fit);
  report.commit();
  return ExitStatus::Done;
}

}  // namespace

Command fitCommand() {
  std::vector<Field> settings = measuringSettings();
  settings.insert(settings.end(), {&Settings::table, &Settings::cushionHeight});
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
