#include "core/tracks/read/clock.hpp"

#include "core/base/language.hpp"
#include "core/base/text.hpp"
#include "core/math/quantile.hpp"
#include "core/tracks/read/question.hpp"

namespace locus {
namespace {

/// These are in the order of `TimeUnit`. The rate of frames is not fixed.
constexpr auto unitRates = std::to_array({1.0, 1e3, 1e6, 0.0, 1.0 / 86400});
constexpr auto unitWords =
    std::to_array({translatable("seconds"), translatable("milliseconds"),
                   translatable("microseconds"), translatable("frames"), translatable("days")});
/// Fewer marks than this show neither a rate nor a hit.
constexpr std::size_t fewestTicks = 5;
/// No hit is filmed at under one frame a second, or for less than this many seconds.
constexpr double shortestRecording = 1e-3;

double usualStep(const std::vector<TrackPoint>& marks) {
  constexpr std::size_t stepsSurveyed = 1000;
  std::vector<double> steps;
  for (std::size_t i = 1; i < std::min(marks.size(), stepsSurveyed); ++i)
    steps.push_back(marks[i].time - marks[i - 1].time);
  return quantileOf(steps, 0.5);
}

TimeUnit likeliestUnit(const std::vector<TrackPoint>& marks, std::optional<double> fps) {
  if (marks.size() < fewestTicks) return TimeUnit::Seconds;
  if (marks.back().time - marks.front().time < shortestRecording) return TimeUnit::Days;
  const double step = usualStep(marks);
  if (step < 1) return TimeUnit::Seconds;
  // A whole step that is under half a frame in milliseconds must be of several frames.
  if (step == 1 || (fps && step == std::round(step) && step * *fps < 500)) return TimeUnit::Frames;
  return step < 1000 ? TimeUnit::Milliseconds : TimeUnit::Microseconds;
}

TimeUnit unitShown(const TextTable& table, const Columns& columns, std::size_t clock,
                   const Track& track, const ReadingHints& hints, Warnings& warnings) {
  using enum TimeUnit;
  const TimeUnit likeliest = likeliestUnit(track.marks, hints.fps);
  const Writer writer = columns.writer;
  if (likeliest == Seconds) return Seconds;
  if (likeliest == Frames && writer != Writer::Locus && (hints.fps || writer == Writer::Kinovea))
    return Frames;
  const std::string column = columns.describe(clock);
  const std::string step = rough(usualStep(track.marks));
  if (writer == Writer::Locus || (writer == Writer::Kinovea && likeliest == Milliseconds) ||
      (writer == Writer::Spreadsheet && likeliest == Days)) {
    const TimeUnit habit = writer == Writer::Locus ? Seconds : likeliest;
    warnings.push_back(
        tr("{column} has no unit, and rises by {step} a row, so it was taken as {unit}; give "
           "--time-unit if that is wrong",
           column, step, tr(unitWords.at(static_cast<std::size_t>(habit)))));
    return habit;
  }
  std::vector<Answer> answers;
  for (std::size_t i = 0; i < unitWords.size(); ++i) {
    answers.insert(static_cast<TimeUnit>(i) == likeliest ? answers.begin() : answers.end(),
                   {tr(unitWords.at(i)), std::string(choiceNames(likeliest).at(i))});
  }
  ask(fmt::format(
          "{}:{}: {}", table.name, table.firstRow.number,
          tr("{column} has no unit, and rises by {step} a row, which is unlikely for seconds",
             column, step)),
      "time-unit", std::move(answers), columns.headOf(table));
}

}  // namespace

double ticksPerSecond(const TextTable& table, const Columns& columns, std::size_t clock,
                      const Track& track, const ReadingHints& hints, Recording& file) {
  if (clock != noColumn && !columns.countsFrames) {
    if (const std::optional<double> seconds = columns.scale(clock)) return 1 / *seconds;
    const TimeUnit unit = hints.timeUnit
                              ? *hints.timeUnit
                              : unitShown(table, columns, clock, track, hints, file.warnings);
    if (unit != TimeUnit::Frames) return unitRates.at(static_cast<std::size_t>(unit));
  }
  const std::optional<double> rate = hints.fps ? hints.fps : columns.frameRate;
  if (!rate) {
    askFrameRate(
        fmt::format("{}:{}: {}", table.name,
                    columns.headings.empty() ? table.firstRow.number : table.headingLine,
                    clock == noColumn ? tr("no column holds the time")
                                      : tr("{column} counts frames", columns.describe(clock))),
        columns.headOf(table));
  }
  file.clock = tr("{clock} at {rate} frames a second", file.clock, *rate);
  return *rate;
}

}  // namespace locus
