#include "core/tracks/measured_files.hpp"

#include <filesystem>

#include <fmt/ranges.h>

#include "core/base/language.hpp"
#include "core/base/text.hpp"
#include "core/base/unicode.hpp"
#include "core/tracks/measure/meetings.hpp"

namespace locus {
namespace {

bool holdsOneBall(const RecordedFile& file) {
  return file.recording.tracks.size() == 1 && !file.recording.footage;
}

/// Adds the second file's ball to the first, in the first one's unit of length.
void join(RecordedFile& first, RecordedFile second) {
  Recording& both = first.recording;
  first.paths.push_back(second.paths.front());
  Track& added = both.tracks.emplace_back(std::move(second.recording.tracks.front()));
  if (both.metresPerUnit > 0 && second.recording.metresPerUnit > 0) {
    for (TrackPoint& mark : added.marks)
      mark.position = mark.position * (second.recording.metresPerUnit / both.metresPerUnit);
  }
  if (added.name == both.tracks[0].name) added.name += "'";
  for (const std::size_t i : {0U, 1U})
    both.tracks[i].columns = tr("{columns} of {source}", {{"columns", both.tracks[i].columns},
                                                          {"source", printable(first.paths[i])}});
  both.warnings.insert(both.warnings.end(), second.recording.warnings.begin(),
                       second.recording.warnings.end());
}

std::string whyNoHit(const RecordedFile& file) {
  const std::vector<Track>& tracks = file.recording.tracks;
  const std::string name = printable(file.name());
  if (file.recording.isCutShort)
    return name + ": " +
           tr("it is damaged or cut short before any hit; copy it from the camera again");
  if (file.recording.footage && tracks.size() < 2)
    return fmt::format(
        "{}: {}", name,
        tr(tracks.empty()
               ? translatable("no moving ball was found in the video. Film from above on a plain "
                              "table, with both balls in view; or point at each with --follow")
               : translatable("only one ball was found in the video. Film from above on a plain "
                              "table, with both balls in view; or point at each with --follow")));
  if (holdsOneBall(file))
    return fmt::format("{}: {}", name,
                       tr("this holds one puck, in {columns}; name the other puck's file straight "
                          "after it, or see --columns",
                          {{"columns", tracks[0].columns}}));
  std::string nearest = tr("no two tracks share a frame");
  double least = infinity;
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
      nearest = tr(
          hasRadii ? translatable(
                         "the centres of {first} and {second} come nearest at {time} s, {distance} "
                         "{unit} apart, where their radii add up to {reach}")
                   : translatable(
                         "the centres of {first} and {second} come nearest at {time} s, {distance} "
                         "{unit} apart"),
          {{"first", inQuotes(tracks[a].name)},
           {"second", inQuotes(tracks[b].name)},
           {"time", rough(closest->time, 4)},
           {"distance", rough(least)},
           {"unit",
            file.recording.lengthUnit.empty() ? tr("units") : printable(file.recording.lengthUnit)},
           {"reach", rough(tracks[a].radius.value_or(0) + tracks[b].radius.value_or(0))}});
    }
  }
  return fmt::format(
      "{}: {}", name,
      tr("no collision was found, since no two balls meet and both change course: "
         "{nearest}. The figure of the tracks, or 'locus track', shows what was read",
         {{"nearest", nearest}}));
}

void measureFile(const RecordedFile& file, std::size_t source, const Pucks& pucks, HitChoice choice,
                 MeasuredFiles& work) {
  if (!file.error.empty()) throw Error(file.error);
  const std::size_t count = file.hits.size();
  if (count == 0) throw Error(whyNoHit(file));
  const std::size_t first = choice.number.value_or(1);
  if (first > count)
    fail("{}: --hit: {} is not allowed; expected all, or a number from 1 to {}",
         printable(file.name()), first, count);
  for (std::size_t hit = first; hit <= (choice.all ? count : first); ++hit) {
    Measurement& shot =
        work.shots.emplace_back(measure(file.recording, file.hits[hit - 1], file.name(), pucks));
    shot.source = source;
    shot.hit = hit;
    shot.hits = count;
    if (count > 1 && !choice.all && !choice.number)
      shot.warnings.push_back(tr("this is the first of {count} hits; --hit chooses another, or all",
                                 {{"count", count}}));
  }
}

}  // namespace

std::vector<RecordedFile> readFiles(std::span<const std::string> paths, const Reading& reading,
                                    const RecordingReader& read, const Progress& progress) {
  std::vector<RecordedFile> files;
  for (std::size_t i = 0; i < paths.size(); ++i) {
    progress(static_cast<double>(i) / static_cast<double>(paths.size()));
    RecordedFile file{{paths[i]}};
    try {
      file.recording = read(paths[i], reading);
    } catch (const Error& error) {
      file.error = error.what();
      file.isWaiting = dynamic_cast<const StillReading*>(&error) != nullptr;
      if (const auto* question = dynamic_cast<const Question*>(&error)) file.question = *question;
    }
    if (reading.rectangle)
      file.recording = withoutPerspective(std::move(file.recording), *reading.rectangle);
    for (Track& track : file.recording.tracks)
      std::erase_if(track.marks, [&](const TrackPoint& mark) {
        return mark.time < reading.between[0] || mark.time > reading.between[1];
      });
    if (!files.empty() && holdsOneBall(files.back()) && holdsOneBall(file)) {
      join(files.back(), std::move(file));
    } else {
      files.push_back(std::move(file));
    }
    try {
      files.back().hits = findHits(files.back().recording, reading.motion);
    } catch (const Error& error) {
      files.back().error = printable(files.back().name()) + ": " + error.what();
    }
  }
  return files;
}

Warnings MeasuredFiles::warnings() const {
  std::vector<std::pair<std::string, std::vector<std::string>>> shared;
  for (const Measurement& shot : shots) {
    for (const std::string& warning : shot.warnings) {
      const auto known =
          std::ranges::find_if(shared, [&](const auto& one) { return one.first == warning; });
      (known == shared.end() ? shared.emplace_back(warning, std::vector<std::string>{}) : *known)
          .second.push_back(shot.label());
    }
  }
  Warnings all;
  for (const auto& [warning, names] : shared)
    all.push_back(fmt::format("{}: {}", fmt::join(names, "; "), warning));
  return all;
}

MeasuredFiles measureFiles(std::span<const RecordedFile> files, const Pucks& pucks,
                           HitChoice choice) {
  MeasuredFiles work;
  for (std::size_t i = 0; i < files.size(); ++i) {
    try {
      measureFile(files[i], i, pucks, choice, work);
    } catch (const Error& error) {
      work.errors.emplace_back(error.what());
    }
  }
  return work;
}

bool looksLikeTracks(const std::string& path) {
  const std::string extension = lowerCase(std::filesystem::path(path).extension().string());
  // Old workbooks are among them so that the reader can say what to export instead.
  constexpr auto extensions = std::to_array<std::string_view>(
      {".csv", ".tsv", ".txt", ".dat", ".trk", ".trz", ".xlsx", ".xlsm", ".ods", ".xls"});
  return std::ranges::count(extensions, extension) > 0;
}

}  // namespace locus
