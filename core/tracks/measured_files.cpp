#include "core/tracks/measured_files.hpp"

#include <fmt/ranges.h>

#include "core/base/language.hpp"
#include "core/base/ranges.hpp"
#include "core/base/text.hpp"
#include "core/base/unicode.hpp"
#include "core/tracks/measure/meetings.hpp"
#include "core/tracks/measure/tuning.hpp"
#include "core/tracks/relink.hpp"

namespace locus {
namespace {

Finding whyNoHit(const RecordedFile& file) {
  const std::vector<Track>& tracks = file.recording.tracks;
  const std::string name = printable(file.name());
  if (file.recording.isCutShort)
    return {Cause::Unreadable,
            name + ": " +
                tr("it is damaged or cut short before any hit; copy it from the camera again")};
  if (file.recording.footage && tracks.size() < 2)
    return {Cause::BallsNotFound,
            fmt::format(
                "{}: {}", name,
                tr(tracks.empty()
                       ? translatable(
                             "no moving ball was found in the video. Film from above on a plain "
                             "table, with both balls in view; or point at each with --follow")
                       : translatable(
                             "only one ball was found in the video. Film from above on a plain "
                             "table, with both balls in view; or point at each with --follow")))};
  if (file.holdsOneBall())
    return {Cause::Unreadable, fmt::format("{}: {}", name,
                                           tr("this holds one puck, in {columns}; name the other "
                                              "puck's file straight after it, or see --columns",
                                              tracks[0].columns))};
  std::string nearest = tr("no two tracks share a frame");
  double least = infinity;
  bool touch = false;  // Or may do so between two frames.
  for (std::size_t a = 0; a < tracks.size(); ++a) {
    for (std::size_t b = a + 1; b < tracks.size(); ++b) {
      const std::vector<TrackPoint> apart = tracks[a].run == tracks[b].run
                                                ? relativeMarks(tracks[a], tracks[b])
                                                : std::vector<TrackPoint>{};
      const auto closest = std::ranges::min_element(
          apart, {}, [](const TrackPoint& mark) { return length(mark.position); });
      if (closest == apart.end() || length(closest->position) >= least) continue;
      least = length(closest->position);
      const bool hasRadii = tracks[a].radius && tracks[b].radius;
      touch = least < tuning::approachDistance *
                          (tracks[a].radius.value_or(0) + tracks[b].radius.value_or(0));
      nearest = tr(
          hasRadii ? translatable("the centres of {first} and {second} come nearest at {time} s, "
                                  "{distance} {unit} apart, where their radii add up to {reach}")
                   : translatable("the centres of {first} and {second} come nearest at {time} s, "
                                  "{distance} {unit} apart"),
          inQuotes(tracks[a].name), inQuotes(tracks[b].name), rough(closest->time, 4), rough(least),
          file.recording.lengthUnit.empty() ? tr("units") : printable(file.recording.lengthUnit),
          rough(tracks[a].radius.value_or(0) + tracks[b].radius.value_or(0)));
    }
  }
  return {
      touch ? Cause::FailedTracking : Cause::Miss,
      fmt::format("{}: {}", name,
                  tr("no collision was found, since no two balls meet and both change course: "
                     "{nearest}. The figure of the tracks, or 'locus track', shows what was read",
                     nearest))};
}

void addHits(RecordedFile& file, const MotionHints& motion) {
  try {
    relink(file.recording);
    file.hits = findHits(file.recording, motion);
  } catch (const Error& error) {
    file.error = printable(file.name()) + ": " + error.what();
  }
}

}  // namespace

RecordedFile readWith(const std::string& name, const Reading& reading,
                      const std::function<Recording()>& read) {
  RecordedFile file{{name}};
  try {
    file.recording = read();
  } catch (const Error& error) {
    file.error = error.what();
    if (const auto* question = dynamic_cast<const Question*>(&error)) file.question = *question;
    return file;
  }
  if (reading.rectangle)
    file.recording = withoutPerspective(std::move(file.recording), *reading.rectangle);
  for (Track& track : file.recording.tracks)
    std::erase_if(track.marks, [&](const TrackPoint& mark) {
      return mark.time < reading.between[0] || mark.time > reading.between[1];
    });
  addHits(file, reading.motion);
  return file;
}

RecordedFile joined(RecordedFile first, const RecordedFile& second, const MotionHints& motion) {
  Recording& both = first.recording;
  first.paths.push_back(second.paths.front());
  Track& added = both.tracks.emplace_back(second.recording.tracks.front());
  if (both.metresPerUnit > 0 && second.recording.metresPerUnit > 0) {
    for (TrackPoint& mark : added.marks)
      mark.position = mark.position * (second.recording.metresPerUnit / both.metresPerUnit);
  }
  if (added.name == both.tracks[0].name) added.name += "'";
  for (const std::size_t i : {0U, 1U})
    both.tracks[i].columns =
        tr("{columns} of {source}", both.tracks[i].columns, printable(first.paths[i]));
  append(both.warnings, second.recording.warnings);
  append(both.doubts, second.recording.doubts);
  addHits(first, motion);
  return first;
}

std::string withoutFileName(const std::string& message, const std::string& name) {
  const std::string start = printable(name) + ": ";
  return message.starts_with(start) ? message.substr(start.size()) : message;
}

std::vector<std::string> MeasuredFiles::merged(
    std::vector<std::string> (*pick)(const Findings&)) const {
  std::vector<std::pair<std::string, std::vector<std::string>>> shared;
  for (const Measurement& shot : shots) {
    for (const std::string& text : pick(shot.findings)) {
      const auto known =
          std::ranges::find_if(shared, [&](const auto& one) { return one.first == text; });
      (known == shared.end() ? shared.emplace_back(text, std::vector<std::string>{}) : *known)
          .second.push_back(shot.label());
    }
  }
  std::vector<std::string> all;
  all.reserve(shared.size());
  for (const auto& [text, names] : shared)
    all.push_back(fmt::format("{}: {}", fmt::join(names, "; "), text));
  return all;
}

std::vector<std::variant<Measurement, Finding>> measureHits(const RecordedFile& file,
                                                            const Pucks& pucks, HitChoice choice) {
  if (!file.error.empty())
    return {Finding{file.question ? Cause::Unanswered : Cause::Unreadable, file.error}};
  const std::size_t count = file.hits.size();
  if (count == 0) return {whyNoHit(file)};
  const std::size_t first = choice.number.value_or(1);
  if (first > count)
    return {Finding{Cause::Unreadable,
                    printable(file.name()) + ": --hit: " +
                        tr("{value} is not allowed; expected all, or a number from 1 to {most}",
                           first, count)}};
  std::vector<std::variant<Measurement, Finding>> results;
  for (std::size_t hit = first; hit <= (choice.all ? count : first); ++hit) {
    try {
      Measurement shot = measure(file.recording, file.hits[hit - 1], file.name(), pucks);
      shot.hit = hit;
      shot.hits = count;
      if (count > 1 && !choice.all && !choice.number)
        shot.findings.push_back(
            {Cause::None,
             tr("this is the first of {count} hits; --hit chooses another, or all", count)});
      results.emplace_back(std::move(shot));
    } catch (const FailedTracking& error) {
      results.emplace_back(Finding{Cause::FailedTracking, error.what()});
    } catch (const Error& error) {
      results.emplace_back(Finding{Cause::Unreadable, error.what()});
    }
  }
  return results;
}

}  // namespace locus
