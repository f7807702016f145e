#include "core/scene/lab/sources.hpp"

#include <filesystem>

#include "core/base/language.hpp"
#include "core/base/text.hpp"
#include "core/base/unicode.hpp"
#include "core/scene/lab/lab_file.hpp"
#include "core/scene/resolve/recording_settings.hpp"
#include "core/video/video_tracks.hpp"

namespace locus {
namespace {

bool hasExtension(const std::string& path, std::initializer_list<std::string_view> extensions) {
  return contains(extensions, lowerCase(std::filesystem::path(path).extension().string()));
}

}  // namespace

LabWork openRecordings(const std::string& path, const std::function<std::string()>& bytes) {
  const auto source =
      std::make_shared<RecordingSource>(RecordingSource{.path = path, .isAtHand = true});
  try {
    if (hasExtension(path, {".jpg", ".jpeg", ".png", ".heic", ".heif", ".webp"}))
      failAt(printable(path), "this is a photo; film a video of the whole shot");
    if (!isVideoName(path)) {
      std::vector<TableText> tables = tablesIn(bytes(), path);
      if (isLabFile(tables.front().text)) return *readLabFile(tables.front().text, path).lab;
      if (hasExtension(path, {".toml"}))
        failAt(printable(path), "this holds no recordings; a lab file comes from “Save my work”");
      source->tables = std::move(tables);
    }
  } catch (const Error& error) {
    source->error = error.what();
  }
  return {.recordings = {{source, path}}};
}

bool needsTracking(const LabRecording& recording) {
  const RecordingSource& source = *recording.source;
  if (!source.footage || !source.isAtHand) return source.isWaiting();
  const std::vector<TrackPoint> pointers = makeReading(recording.answers).follow;
  return pointers != source.footage->pointers &&
         !std::ranges::all_of(pointers, [&](const TrackPoint& pointer) {
           return isFollowed(*source.footage, pointer);
         });
}

bool readVideo(const LabRecording& recording, Videos& videos) {
  RecordingSource& source = *recording.source;
  try {
    const auto footage = videos.footage(source.path, makeReading(recording.answers).follow);
    if (!footage) return false;
    source.footage = footage;
    source.strobeTime.reset();
    source.lastReadWith.clear();
  } catch (const Error& error) {
    // If the file has gone since it was first read, those tracks must not be lost.
    source.isAtHand &= !source.footage;
    if (!source.footage) source.error = error.what();
  }
  return true;
}

bool looksLikeRecording(const std::string& path) {
  // Old workbooks are among them so that the reader can say what to export instead.
  return isVideoName(path) || hasExtension(path, {".csv", ".tsv", ".txt", ".dat", ".trk", ".trz",
                                                  ".xlsx", ".xlsm", ".ods", ".xls"});
}

}  // namespace locus
