#include <algorithm>
#include <cmath>
#include <filesystem>
#include <limits>

#include <fmt/ranges.h>

#include "app/cli/help.hpp"
#include "app/cli/inputs.hpp"
#include "app/cli/report.hpp"
#include "app/cli/tracks.hpp"
#include "core/base/language.hpp"
#include "core/base/unicode.hpp"
#include "core/output/animation.hpp"
#include "core/output/still.hpp"
#include "core/picture/draw/font.hpp"
#include "core/picture/figures/track_figures.hpp"
#include "core/picture/picture_settings.hpp"
#include "core/picture/simulated_video.hpp"
#include "core/scene/file/library.hpp"
#include "core/scene/resolve/physics_settings.hpp"
#include "core/scene/resolve/recording_settings.hpp"
#include "core/scene/resolve/sweep_settings.hpp"
#include "core/scene/settings/setting_text.hpp"
#include "core/tables/measurement_table.hpp"
#include "core/tracks/lab_report.hpp"
#include "core/tracks/sample.hpp"

namespace locus {
namespace {

constexpr Option resultOption{
    "output", "FILE",
    "a table, or a figure if it ends in .png, .svg or .pdf; for a video, also .gif or .mp4", 'o'};
constexpr Option sampleOption{
    "sample", "",
    "write a simulated Tracker export to try this on, or with -o NAME.mp4 a simulated video"};

/// Each column is as wide as its cells need.
std::string puckText(const Measurement& shot) {
  const auto rows = puckTable(shot);
  std::array<std::size_t, 7> widths{};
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
  const auto degrees = [](const std::string& angle) {
    return tr("{angle} degrees", {{"angle", angle}});
  };
  std::string text = shot.label() + "\n" + line(tr("columns"), shot.columns);
  text += line(
      tr("hit"),
      tr("{striker} on {target} at {time} s, with the centres {distance} apart",
         {{"striker", shot.names[0]},
          {"target", shot.names[1]},
          {"time", rough(hit.time, 5)},
          {"distance", rough(hit.distance(), 4) + shot.pucks.units.suffix(Dimension::Length)}}));
  text += line(tr("motion"),
               std::array{tr("glide, as on an air table"), tr("slide to rest, as coins do"),
                          tr("roll, as pool balls do on cloth")}
                   .at(indexOf(hit.motion)));
  text +=
      line(tr("frames fitted"),
           tr("striker {before} before and {after} after; target {targetBefore} and {targetAfter}",
              {{"before", hit.balls[0].before.count},
               {"after", hit.balls[0].after.count},
               {"targetBefore", hit.balls[1].before.count},
               {"targetAfter", hit.balls[1].after.count}}));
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
  text += "\n";
  text += puckText(shot);
  text += "\n" + wrapped(verdictOnMomentum(shot), 0);
  if (!shot.separation) return text;
  const double shortfall = 90 - shot.separation->angle.degrees();
  const double sign = std::copysign(1, shortfall);
  text += "\n" +
          tr(sign > 0 ? translatable("Short of 90 by {angle} degrees:")
                      : translatable("Over 90 by {angle} degrees:"),
             {{"angle", fixed(abs(shortfall), 2)}}) +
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

void draw(OutputFile& out, const MeasuredFiles& work, const ShownRecordings& shown,
          const Arguments& arguments, ImageFormat format) {
  const Settings settings =
      forMeasuredPicture(arguments.settings, work.shots.size() + work.errors.size(), *shown.file);
  const Appearance look = makeAppearance(settings);
  std::string command = measureCommandLine(arguments.operands, settings);
  if (const auto model = arguments.value(modelOption))
    command += " --model " + shellWord(printable(*model));
  warn(textWarnings(settings));
  const bool ofOne = look.figure->extent == Extent::One;
  if (ofOne) warn(fontWarnings("the file's name", shown.file->name()));
  if (ofOne && work.shots.size() > 1) {
    fail("--figure {} draws one collision, and these files hold {}; use angles", look.figure->name,
         work.shots.size());
  }
  const Metadata metadata{look.title, command};
  if (format == ImageFormat::Pdf && !arguments.settings.figure.given && !ofOne) {
    out.write(encodePdf(classReport(work, shown.model, look), metadata));
  } else if (isStill(format)) {
    out.write(encodeStill(format, look.figure->ofRecordings(shown, look), metadata));
  } else {
    if (look.figure != &figures::strobe)
      fail("-o: only the figure strobe of a video moves; draw {} as .png, .svg or .pdf",
           look.figure->name);
    constexpr double slowFps = 12.5;  // A shot lasts under a second, so it is shown slowly.
    const Animation animation{
        strobeFilm(shown, look), look.size, themeNamed(look.theme), slowFps, metadata,
        makeThreads(settings),   noProgress};
    warn(format == ImageFormat::Gif ? writePhotoGif(out, animation) : writeMp4(out, animation));
  }
  out.commit();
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

ExitStatus runMeasure(const Arguments& arguments) {
  if (arguments.has(sampleOption)) return writeSample(arguments);
  if (arguments.operands.empty())
    fail("measure needs videos or tables of positions; --sample makes one to try");
  const std::optional<std::string> modelName = arguments.value(modelOption);
  const std::optional<Setup> model = makeModel(
      arguments.settings, modelName ? std::optional(openScene(*modelName)) : std::nullopt);

  // With a figure in the file, the table still goes to standard output.
  const std::filesystem::path path = arguments.value(resultOption).value_or("");
  const std::optional<ImageFormat> image = choiceCalled<ImageFormat>(extensionOf(path));
  std::optional<OutputFile> figure;
  Arguments forTable = arguments;
  if (image) {
    if (!isStill(*image) && *image != ImageFormat::Gif && *image != ImageFormat::Mp4)
      fail("-o {}: a measurement is drawn as .png, .svg, .pdf, .gif or .mp4",
           inQuotes(path.string()));
    figure.emplace(path);
    forTable.options.erase(resultOption.name);
  }
  Report report(forTable, "measuring");

  DesktopHost host;
  const std::vector<RecordedFile> files = readOperands(arguments, host);
  const MeasuredFiles work = measureFiles(files, arguments.settings, model);
  tellOf(work);
  // The tracks show why there is no shot.
  const auto source = work.shots.empty()
                          ? std::ranges::find(files, "", &RecordedFile::error)
                          : files.begin() + static_cast<std::ptrdiff_t>(work.shots.front().source);
  const bool canDraw = !work.shots.empty() ||
                       (source != files.end() && &figureIn(arguments.settings) == &figures::tracks);
  if (figure && image && canDraw) {
    // The figure is in the user's language, even beside a table that is not.
    const bool differs = report.english && arguments.settings.language.given;
    report.english.reset();
    const std::vector<RecordedFile> shown =
        differs ? readOperands(arguments, host) : std::vector<RecordedFile>{};
    const MeasuredFiles drawn = differs ? measureFiles(shown, arguments.settings, model) : work;
    draw(*figure, drawn,
         {drawn.shots, 0, &*source, model, nullptr, &host.videos(), arguments.settings.time.value,
          VideoMarks::in(makeReading(arguments.settings))},
         arguments, *image);
  }
  if (work.shots.empty()) return ExitStatus::Refused;
  if (report.format == TableFormat::Table && work.shots.size() == 1) {
    report.out.write(reportOf(work.shots.front()));
  } else {
    writeRows(report, work);
  }
  report.commit();
  return work.errors.empty() ? ExitStatus::Done : ExitStatus::Refused;
}

}  // namespace

Command measureCommand() {
  std::vector<OwnSetting> own = ownSettingsOfRecordings();
  own.push_back({&Settings::figure,
                 "what to draw (default: shot for one table and strobe for one video; for several, "
                 "angles, or in a PDF a report on them all)",
                 "", figureChoices({Subject::Recordings})});
  return {
      .name = "measure",
      .operands = "FILE...",
      .mostOperands = std::numeric_limits<std::size_t>::max(),
      .summary =
          "Measure a real collision from a video or a table, and say why its angle was not 90.",
      .options = {resultOption, formatOption, modelOption, sampleOption},
      .settings = measuringSettings(),
      .ownSettings = own,
      .examples = {{"locus measure simulated-coins -o strobe.png",
                    "the simulated example video, and its strobe photograph"},
                   {"locus measure --sample -o sample.txt", "a simulated recording"},
                   {"locus measure sample.txt --radius 0.025 -o sample.png",
                    "its report and figure; radii are optional, and only checked against the hit"}},
      .run = runMeasure};
}

}  // namespace locus
