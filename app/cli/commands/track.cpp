#include "app/cli/command.hpp"
#include "app/cli/report.hpp"
#include "app/cli/tracks.hpp"
#include "app/terminal.hpp"
#include "core/base/text.hpp"
#include "core/base/unicode.hpp"
#include "core/output/still.hpp"
#include "core/picture/figures/track_figures.hpp"
#include "core/picture/picture_json.hpp"
#include "core/scene/settings/setting_text.hpp"
#include "core/tables/measurement_table.hpp"

namespace locus {
namespace {

constexpr Option tracksOption{
    "output", "FILE",
    "every mark as CSV, which measure reads; or a plot, if it ends in .png, .svg or .pdf", 'o'};

Warnings warningsOf(const Recording& recording) {
  Warnings all = warningsIn(recording.doubts);
  append(all, recording.warnings);
  return all;
}

void writeList(TextSink& out, TableFormat format, const RecordedFile& file) {
  const std::vector<Track>& tracks = file.recording.tracks;
  JsonValue listed{{"tracks", JsonValue::array()},
                   {"hits", JsonValue::array()},
                   {"warnings", warningsOf(file.recording)}};
  std::string text = fmt::format("{}\n\nTracks, with the time from {}:\n", printable(file.name()),
                                 file.recording.clock);
  for (const Track& track : tracks) {
    if (track.marks.empty()) continue;
    const auto [from, to] = std::pair{track.marks.front().time, track.marks.back().time};
    listed["tracks"].push_back({{"name", track.name},
                                {"run", track.run + 1},
                                {"marks", track.marks.size()},
                                {"from", from},
                                {"to", to}});
    text += fmt::format("  {:<16} {} marks from {} to {} s, in {}\n", printable(track.name),
                        track.marks.size(), rough(from, 5), rough(to, 5), track.columns);
  }
  text += file.hits.empty() ? "\nThere is no hit.\n" : "\nHits:\n";
  for (std::size_t i = 0; i < file.hits.size(); ++i) {
    const Collision& hit = file.hits[i];
    const auto& [striker, target] =
        std::tie(tracks[hit.balls[0].track].name, tracks[hit.balls[1].track].name);
    listed["hits"].push_back(
        {{"hit", i + 1}, {"time", hit.time}, {"striker", striker}, {"target", target}});
    text += fmt::format("  --hit {:<4} {} on {} at {} s\n", i + 1, printable(striker),
                        printable(target), rough(hit.time, 5));
  }
  if (format == TableFormat::Csv) {
    writeTracks(out, file.recording);
  } else {
    out.write(format == TableFormat::Json ? textOf(listed) + "\n" : text);
  }
}

ExitStatus runTrack(const Arguments& arguments) {
  if (arguments.operands.empty())
    fail("track needs a recording; 'locus measure --sample' makes one to try");
  const std::optional<std::filesystem::path> path = arguments.value(tracksOption);
  const std::optional<ImageFormat> image =
      choiceCalled<ImageFormat>(extensionOf(path.value_or("")));
  if (image && !isStill(*image))
    fail("-o {}: tracks are drawn as .png, .svg or .pdf", inQuotes(path->string()));
  TableFormat format =
      path ? formatByExtension(*path).value_or(TableFormat::Csv) : TableFormat::Table;
  if (const auto asked = arguments.value(formatOption))
    format = choiceNamed<TableFormat>(*asked, formatOption.flag());
  OutputFile out(path.value_or("/dev/stdout"));
  const LabWork lab = readOperands(arguments, Strobes::Skipped);
  const LabResults results = measureLab(lab);
  RecordedFile file = *results.list.front().file;
  const bool areSeveral = results.list.back().recording > 0;
  if (areSeveral && (image || arguments.operands.size() > 1))
    fail(
        "track takes one recording, or two files that hold one ball each; of a lab file with "
        "several it writes only the marks");
  if (areSeveral) {
    // A lab file's recordings become the runs of one.
    file = readWith(arguments.operands.front(), {}, [&] { return allTracks(results); });
    file.recording.clock = "each recording";
  }
  if (!file.error.empty()) throw Error(file.error);
  warn(warningsOf(file.recording));
  if (image) {
    const LabRecording& recording = lab.recordings.front();
    Videos videos = videosOnThisThread();
    out.write(encodeStill(*image,
                          tracksFigure({.file = &file,
                                        .source = recording.source.get(),
                                        .videos = &videos,
                                        .time = arguments.settings.time.value,
                                        .marks = VideoMarks::in(makeReading(recording.answers))},
                                       makeAppearance(arguments.settings)),
                          {}));
  } else {
    writeList(out, format, file);
  }
  out.commit();
  if (!path) return ExitStatus::Done;
  OutputFile terminal("/dev/stdout");
  writeList(terminal, TableFormat::Table, file);
  terminal.commit();
  return ExitStatus::Done;
}

}  // namespace

Command trackCommand() {
  std::vector<Field> settings = readingSettings();
  append(settings, {&Settings::time, &Settings::size, &Settings::theme});
  return {.name = "track",
          .operands = "FILE",
          .mostOperands = 2,
          .summary = "List the tracks and hits of a recording, or write its positions.",
          .options = {tracksOption, formatOption},
          .settings = settings,
          .ownSettings = ownSettingsOfRecordings(),
          .examples = {{"locus measure --sample -o sample.txt", "a simulated recording"},
                       {"locus track sample.txt", "what measure would find in it"},
                       {"locus track sample.txt -o tracks.csv", "every mark"}},
          .run = runTrack};
}

}  // namespace locus
