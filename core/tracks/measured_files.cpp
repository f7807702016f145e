#include "core/tracks/measured_files.hpp"

#include <algorithm>
#include <filesystem>
#include <utility>

#include "core/base/limits.hpp"
#include "core/base/read_file.hpp"
#include "core/base/text.hpp"
#include "core/base/unicode.hpp"

namespace locus {
namespace {

/// A file that holds one puck's track, and needs a second file for the other puck.
struct SinglePuckFile {
  std::string path;
  Recording file;
};

/// Combines two files, converting the second to the first one's unit of length.
Recording joined(SinglePuckFile first, SinglePuckFile second) {
  Recording both = std::move(first.file);
  Track& added = both.tracks.emplace_back(std::move(second.file.tracks.front()));
  if (both.metresPerUnit > 0 && second.file.metresPerUnit > 0) {
    for (TrackPoint& mark : added.marks)
      mark.position = mark.position * (second.file.metresPerUnit / both.metresPerUnit);
  }
  both.tracks[0].columns += " of " + printable(first.path);
  both.tracks[1].columns += " of " + printable(second.path);
  both.warnings.insert(both.warnings.end(), second.file.warnings.begin(),
                       second.file.warnings.end());
  return both;
}

}  // namespace

MeasuredFiles measureFiles(std::span<const std::string> paths, const ReadingHints& hints,
                           const Pucks& pucks, const Progress& progress, const FileReader& read) {
  MeasuredFiles work;
  std::optional<SinglePuckFile> unpaired;
  const auto reportUnpaired = [&] {
    if (!unpaired) return;
    work.errors.push_back(
        fmt::format("{}: this holds one puck, in {}; name the other puck's file straight after it, "
                    "or see --columns",
                    printable(unpaired->path), unpaired->file.tracks.front().columns));
    unpaired.reset();
  };
  for (std::size_t i = 0; i < paths.size(); ++i) {
    progress(static_cast<double>(i) / static_cast<double>(paths.size()));
    const std::string& path = paths[i];
    try {
      Recording file = readTracks(read(path, limits::trackBytes), path, hints);
      if (file.tracks.size() == 2) {
        reportUnpaired();
        work.shots.push_back(measure(file, path, pucks));
      } else if (std::optional<SinglePuckFile> first = std::exchange(unpaired, std::nullopt)) {
        const std::string name = first->path + " + " + path;
        work.shots.push_back(
            measure(joined(std::move(*first), {path, std::move(file)}), name, pucks));
      } else {
        unpaired = SinglePuckFile{path, std::move(file)};
      }
    } catch (const Error& error) {
      // Pairing an earlier file with one after this bad file would mix two shots.
      reportUnpaired();
      work.errors.emplace_back(error.what());
    }
  }
  reportUnpaired();
  return work;
}

bool looksLikeTracks(const std::string& path) {
  const std::string extension = lowerCase(std::filesystem::path(path).extension().string());
  // Videos and old workbooks are among them so that the reader can say what to export instead.
  constexpr auto extensions = std::to_array<std::string_view>(
      {".csv", ".tsv", ".txt", ".dat", ".trk", ".trz", ".xlsx", ".xlsm", ".ods", ".xls", ".mp4",
       ".m4v", ".mov", ".avi", ".mkv", ".webm", ".wmv", ".mpg"});
  return std::ranges::count(extensions, extension) > 0;
}

}  // namespace locus
