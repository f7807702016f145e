#include <algorithm>
#include <cmath>
#include <filesystem>
#include <limits>

#include <fmt/ranges.h>

#include "app/cli/help.hpp"
#include "app/cli/inputs.hpp"
#include "app/cli/report.hpp"
#include "app/cli/table_recordings.hpp"
#include "app/cli/tracks.hpp"
#include "core/base/language.hpp"
#include "core/base/unicode.hpp"
#include "core/output/animation.hpp"
#include "core/output/still.hpp"
#include "core/picture/draw/font.hpp"
#include "core/picture/figures/track_figures.hpp"
#include "core/picture/picture_settings.hpp"
#include "core/picture/report/report.hpp"
#include "core/picture/simulated_video.hpp"
#include "core/scene/file/library.hpp"
#include "core/scene/file/scene_writer.hpp"
#include "core/scene/lab/lab_file.hpp"
#include "core/scene/resolve/physics_settings.hpp"
#include "core/scene/resolve/recording_settings.hpp"
#include "core/scene/resolve/sweep_settings.hpp"
#include "core/scene/settings/setting_lists.hpp"
#include "core/scene/settings/setting_text.hpp"
#include "core/tables/measurement_table.hpp"
#include "core/tracks/lab_report.hpp"
#include "core/tracks/sample.hpp"

namespace locus {
namespace {

constexpr Option resultOption{
    "output", "FILE",
    "a table; the report if it ends in .pdf; a lab file in .toml; or a figure in .png, .svg or, "
    "with --figure, .pdf, and for a video also .gif or .mp4",
    'o'};
constexpr Option markingOption{"summary", "",
                               "for marking: one short row for each recording, failures included"};
constexpr Option sampleOption{
    "sample", "",
    "write a simulated Tracker export to try this on, or with -o NAME.mp4 a simulated video"};

/// Each column is as wide as its cells need.
std::string alignedText(const TextRows& rows) {
  std::vector<std::size_t> widths(rows.front().size());
  for (const auto& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i)
      widths.at(i) = std::max(widths.at(i), codePoints(row.at(i)).size());
  }
  std::string text;
  for (const auto& row : rows) {
    text += fmt::format("  {:<{}}", row[0], widths[0]);
    for (std::size_t i = 1; i < row.size(); ++i)
      text += fmt::format("  {:>{}}", row.at(i), widths.at(i));
    text += "\n";
  }
  return text;
}

std::string reportOf(const Measurement& shot) {
  const Collision& hit = shot.collision;
  const auto line = [](const std::string& name, const std::string& value) {
    return fmt::format("  {:<17} {}", name, wrapped(value, 20));
  };
  const auto degrees = [](const std::string& angle) { return tr("{angle} degrees", angle); };
  std::string text = shot.label() + "\n" + line(tr("columns"), shot.columns);
  text +=
      line(tr("hit"), tr("{striker} on {target} at {time} s, with the centres {distance} apart",
                         shot.names[0], shot.names[1], rough(hit.time, 5),
                         rough(hit.distance(), 4) + shot.pucks.units.suffix(Dimension::Length)));
  text += line(tr("motion"),
               std::array{tr("glide, as on an air table"), tr("slide to rest, as coins do"),
                          tr("roll, as pool balls do on cloth")}
                   .at(indexOf(hit.motion)));
  text +=
      line(tr("frames fitted"),
           tr("striker {before} before and {after} after; target {targetBefore} and {targetAfter}",
              hit.balls[0].before.count, hit.balls[0].after.count, hit.balls[1].before.count,
              hit.balls[1].after.count));
  text += "\n" + line(tr("separation"),
                      shot.separation ? degrees(withError({shot.separation->angle.degrees(),
                                                           shot.separation->uncertainty.degrees()}))
                                      : tr(shot.outcome == MeasuredOutcome::Stuck
                                               ? translatable("none: the pucks stick together")
                                               : translatable("none: the hit is head-on")));
  if (shot.prediction && shot.separation)
    text += line(tr("predicted"), degrees(fixed(shot.prediction->separation().degrees(), 2)));
  text += line(tr("cut angle"), degrees(fixed(abs(shot.cut.degrees()), 1)));
  text += line(tr("restitution"), withError({shot.restitution, shot.restitutionUncertainty}));
  text += line(tr("momentum change"), localNumber(fixed(100 * shot.momentumChange, 1)) + "%");
  text += line(tr("energy change"), localNumber(fixed(100 * shot.energyChange, 1)) + "%");
  const Verdict verdict = verdictOn(shot.findings);
  text += line(tr("verdict"), std::string(trimmed(labelOf(verdict.quality) + ". " + verdict.reason +
                                                  " " + verdict.advice)));
  for (const TextRows& table : puckTables(shot)) text += "\n" + alignedText(table);
  text += "\n" + wrapped(verdictOnMomentum(shot) + " " + verdictOnEnergy(shot), 0);
  if (!shot.separation) return text;
  const double shortfall = 90 - shot.separation->angle.degrees();
  const double sign = std::copysign(1, shortfall);
  text += "\n" +
          tr(sign > 0 ? translatable("Short of 90 by {angle} degrees:")
                      : translatable("Over 90 by {angle} degrees:"),
             fixed(abs(shortfall), 2)) +
          "\n";
  for (const Share& share : shot.separation->shortfall) {
    text += fmt::format("  {:<16}{:>7}\n", tr(share.name),
                        share.shortfall ? localNumber(fixed(sign * share.shortfall->degrees(), 2))
                                        : tr("not measurable in so long a contact"));
  }
  return text;
}

void writeRows(Report& report, const MeasuredFiles& work) {
  writeMeasurements(report.out, report.format, work);
  if (report.format != TableFormat::Table) return;
  report.out.write("\n" + tr("Columns used:") + "\n");
  for (const Measurement& shot : work.shots)
    report.out.write(fmt::format("  {}: {}\n", shot.label(), shot.columns));
}

/// The figure of the first shot, or of all. With no shot, the tracks of a file show why.
void draw(OutputFile& out, const LabWork& lab, const LabResults& results,
          const std::optional<Setup>& model, const Arguments& arguments, ImageFormat format) {
  const std::vector<Measurement>& shots = results.used.shots;
  const auto first = std::ranges::find_if(results.list, [&](const ListedShot& one) {
    return shots.empty() ? one.file->error.empty() : one.shot && !one.isLeftOut;
  });
  Settings settings = lab.settings;
  if (first == results.list.end() || (shots.empty() && &figureIn(settings) != &figures::tracks))
    return;
  const LabRecording& recording = lab.recordings[first->recording];
  const bool areSeveral = shots.size() + results.used.errors.size() > 1;
  if (!settings.figure.given && (areSeveral || recording.source->footage))
    settings.figure.set(std::string((areSeveral ? figures::angles : figures::strobe).name));
  checkPicture(settings, Subject::Recordings);
  const Appearance look = makeAppearance(settings);
  if (hidesAnswer(settings) && !showsOnlyMarks(*look.figure))
    fail("--hide answer: the figure {} is all answer; use shot, strobe or tracks",
         look.figure->name);
  std::string command = measureCommandLine(arguments.operands, settings);
  if (const auto name = arguments.value(modelOption))
    command += " --model " + shellWord(printable(*name));
  warn(textWarnings(settings));
  const bool ofOne = look.figure->extent == Extent::One;
  if (ofOne) warn(fontWarnings(tr("the file's name"), first->file->name()));
  if (ofOne && shots.size() > 1) {
    fail("--figure {} draws one collision, and these files hold {}; use angles", look.figure->name,
         shots.size());
  }
  Videos videos = videosOnThisThread();
  const ShownRecordings shown{shots,
                              first->file.get(),
                              recording.source.get(),
                              model,
                              nullptr,
                              &videos,
                              settings.time.value,
                              VideoMarks::in(makeReading(recording.answers))};
  const Metadata metadata{look.title, command};
  if (isStill(format)) {
    out.write(encodeStill(format, look.figure->ofRecordings(shown, look), metadata));
  } else {
    const bool isStrobe = look.figure == &figures::strobe;
    if (!isStrobe && look.figure != &figures::sweep)
      fail("-o: only the figures strobe and sweep move; draw {} as .png, .svg or .pdf",
           look.figure->name);
    constexpr double slowFps = 12.5;  // A shot lasts under a second, so it is shown slowly.
    const Animation animation{(isStrobe ? strobeFilm : measuredSweepFilm)(shown, look),
                              look.size,
                              themeNamed(look.theme),
                              slowFps,
                              metadata,
                              makeThreads(settings),
                              noProgress};
    warn(format == ImageFormat::Gif ? writePhotoGif(out, animation) : writeMp4(out, animation));
  }
  out.commit();
}

void writeTable(Report& report, const LabResults& results, const Arguments& arguments) {
  const MeasuredFiles& work = results.used;
  if (hidesAnswer(arguments.settings)) {
    writeTracks(report.out, allTracks(results),
                report.format == TableFormat::Json ? report.format : TableFormat::Csv);
  } else if (arguments.has(markingOption)) {
    writeSummary(report.out, report.format, results);
  } else if (work.shots.empty()) {
    return;
  } else if (report.format == TableFormat::Table && work.shots.size() == 1) {
    report.out.write(reportOf(work.shots.front()));
  } else {
    writeRows(report, work);
  }
  report.commit();
}

ExitStatus writeSample(const Arguments& arguments) {
  if (!arguments.operands.empty()) fail("--sample makes a file, and takes none; write it with -o");
  const std::string path = arguments.value(resultOption).value_or("/dev/stdout");
  OutputFile out(path);
  if (extensionOf(path) == nameOf(ImageFormat::Mp4)) {
    const Filming filming;
    warn(writeMp4(out, {picturesOf(filming),
                        {filming.width, filming.width * 9 / 16},
                        {},
                        filming.fps,
                        {"Simulated by locus, not filmed"},
                        {1},
                        noProgress}));
  } else {
    out.write(sampleTracks());
  }
  out.commit();
  return ExitStatus::Done;
}

std::optional<Scene> modelSceneIn(const Arguments& arguments) {
  const std::optional<std::string> name = arguments.value(modelOption);
  return name ? std::optional(openScene(*name)) : std::nullopt;
}

/// The figure `sweep` wants every hit, unless the user has chosen one.
Arguments withHitsForFigure(Arguments arguments) {
  if (&figureIn(arguments.settings) == &figures::sweep && !arguments.settings.hit.given)
    arguments.settings.hit.set("all");
  return arguments;
}

ExitStatus runMeasure(const Arguments& arguments) {
  if (arguments.has(sampleOption)) return writeSample(arguments);
  if (arguments.operands.empty())
    fail("measure needs videos or tables of positions; --sample makes one to try");
  if (arguments.has(markingOption) && hidesAnswer(arguments.settings))
    fail("--summary lists the answers, so it cannot go with --hide answer");
  const std::optional<Scene> modelScene = modelSceneIn(arguments);

  using enum ImageFormat;
  Report report(arguments, "measuring", {Png, Svg, Pdf, Gif, Mp4});
  const auto& [image, file] = std::tie(report.image, report.file);
  const bool isReport = image == Pdf && !arguments.settings.figure.given;
  const LabWork lab =
      readOperands(withHitsForFigure(arguments), file ? Strobes::Made : Strobes::Skipped);
  const bool isOfTable = modelScene && modelScene->settings.cloth.value && !modelScene->isSweep();
  if (isOfTable && !(image && isStill(*image)))
    fail("--model: the prediction for a whole table is a picture; give -o with .png, .svg or .pdf");
  const std::optional<Setup> model = isOfTable ? std::nullopt : makeModel(lab.settings, modelScene);
  const LabResults results = measureLab(lab, model, makeThreads(lab.settings));
  if (!arguments.has(markingOption))
    tellOf(hidesAnswer(lab.settings) ? MeasuredFiles{.errors = results.used.errors} : results.used);
  const bool anyRead = std::ranges::any_of(
      lab.recordings, [](const LabRecording& one) { return one.source->error.empty(); });
  if (file && !image && anyRead) {
    file->commit(writeLabFile(lab));
  } else if (file && image) {
    // Pictures are in the user's language, even beside a table that is not.
    const bool wasEnglish = report.english.has_value();
    report.english.reset();
    const LabResults drawn = measureLab(lab, model, makeThreads(lab.settings));
    if (modelScene && isOfTable) {
      const Appearance look = makeAppearance(lab.settings);
      file->commit(encodeStill(*image, wholePrediction(drawn, *modelScene, look),
                               {look.title, writeScene(*modelScene)}));
    } else if (!isReport) {
      draw(*file, lab, drawn, model, arguments, *image);
    } else if (!drawn.used.shots.empty() || drawn.isOfClass()) {
      const Printout printout = makeReport(lab, drawn, model);
      file->commit(encodePdf(printout.pages, printout.metadata));
    }
    if (wasEnglish) report.english.emplace();
  }
  writeTable(report, results, arguments);
  if (results.used.shots.empty() && results.used.errors.empty())
    fail("every recording is left out");
  return results.used.errors.empty() ? ExitStatus::Done : ExitStatus::Refused;
}

}  // namespace

Command measureCommand() {
  std::vector<OwnSetting> own = ownSettingsOfRecordings();
  own.push_back({&Settings::figure,
                 "what to draw (default: shot for one table and strobe for one video; for several, "
                 "angles)",
                 "", figureChoices({Subject::Recordings})});
  return {
      .name = "measure",
      .operands = "FILE...",
      .mostOperands = std::numeric_limits<std::size_t>::max(),
      .summary =
          "Measure a real collision from a video or a table, and say why its angle was not 90.",
      .options = {resultOption, formatOption, markingOption, modelOption, sampleOption},
      .settings = measuringSettings(),
      .ownSettings = own,
      .examples = {{"locus measure simulated-coins -o strobe.png",
                    "the simulated example video, and its strobe photograph"},
                   {"locus measure --sample -o sample.txt", "a simulated recording"},
                   {"locus measure sample.txt --radius 0.025 -o sample.png",
                    "its numbers and figure; radii are optional, and only checked against the hit"},
                   {"locus measure simulated-coins sample.txt --author Me -o lab.toml",
                    "a lab file, which needs no videos"},
                   {"locus measure lab.toml -o report.pdf", "the report to hand in"}},
      .run = runMeasure};
}

}  // namespace locus
