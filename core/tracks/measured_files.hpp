#pragma once

#include <span>

#include "core/base/progress.hpp"
#include "core/base/read_file.hpp"
#include "core/tracks/measure/hits.hpp"
#include "core/tracks/measure/measurement.hpp"
#include "core/tracks/perspective.hpp"
#include "core/tracks/read/track.hpp"

namespace locus {

/// The user's correction of one ball's place in one frame of a video.
struct MovedMark {
  std::size_t ball = 0;  ///< From 1.
  TrackPoint to;
};

/// All that decides which tracks and hits a file has.
struct Reading {
  ReadingHints hints;
  MotionHints motion = {};
  std::array<double, 2> between{-infinity, infinity};
  std::optional<SeenRectangle> rectangle = {};
  // For a video. Times are those at which it plays, and places are pixels from the top left of the
  // frame.
  std::vector<TrackPoint> follow = {};
  std::vector<MovedMark> movedMarks = {};
  std::optional<double> reach =
      {};  ///< The sum of the first two balls' radii, which sets the scale.
};

/// One file, or two that hold one ball each.
struct RecordedFile {
  std::vector<std::string> paths;
  Recording recording;
  std::vector<Collision> hits;
  std::string error = {};                 ///< Why it could not be read; empty if it was.
  std::optional<Question> question = {};  ///< The same, if one flag would settle it.

  bool isWaiting = false;  ///< Whether it is a video that is still being read.

  [[nodiscard]] std::string name() const {
    return paths.size() > 1 ? paths[0] + " + " + paths[1] : paths[0];
  }
};

using RecordingReader = std::function<Recording(const std::string& path, const Reading&)>;

/// A bad file does not stop the others.
std::vector<RecordedFile> readFiles(std::span<const std::string> paths, const Reading& reading,
                                    const RecordingReader& read, const Progress& progress);

/// Which hits of each recording are measured. By default it is the first, with a note if there are
/// more.
struct HitChoice {
  std::optional<std::size_t> number;  ///< From 1.
  bool all = false;
};

struct MeasuredFiles {
  std::vector<Measurement> shots;
  std::vector<std::string>
      errors;  ///< There is one message for each file or hit that gave no shot.

  /// The shots' warnings. One that several share is said once, with their names.
  [[nodiscard]] Warnings warnings() const;
};

MeasuredFiles measureFiles(std::span<const RecordedFile> files, const Pucks& pucks,
                           HitChoice choice = {});

/// Whether a path's extension is one that tables of positions have.
bool looksLikeTracks(const std::string& path);

}  // namespace locus
