#pragma once

#include <span>
#include <variant>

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
  bool usesSheet =
      true;  ///< Whether a sheet of paper in a video stands in for a missing `rectangle`.
  std::optional<Vec2> sheetSize = {};  ///< By default it is found from the sheet's shape.
  // For a video. Times are those at which it plays, and places are pixels from the top left of the
  // frame.
  std::vector<TrackPoint> follow = {};
  bool followsBalls = true;  ///< If not, the moved marks are all there are.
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

  [[nodiscard]] bool holdsOneBall() const {
    return recording.tracks.size() == 1 && !recording.footage;
  }
  [[nodiscard]] std::string name() const {
    return paths.size() > 1 ? paths[0] + " + " + paths[1] : paths[0];
  }
};

/// Corrects what `read` gives, and finds its hits. An Error becomes the file's own.
RecordedFile readWith(const std::string& name, const Reading& reading,
                      const std::function<Recording()>& read);

/// Two files of one ball each as one, in the first one's unit of length.
RecordedFile joined(RecordedFile first, const RecordedFile& second, const MotionHints& motion);

/// A message about a file, without the name at its start.
std::string withoutFileName(const std::string& message, const std::string& name);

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

  /// The shots' warnings and notes. One that several share is said once, with their names.
  [[nodiscard]] Warnings warnings() const { return merged(warningsIn); }
  [[nodiscard]] std::vector<std::string> notes() const { return merged(notesIn); }

private:
  [[nodiscard]] std::vector<std::string> merged(
      std::vector<std::string> (*pick)(const Findings&)) const;
};

/// For each chosen hit, its measurement or why there is none. A file with no hit gives one finding.
std::vector<std::variant<Measurement, Finding>> measureHits(const RecordedFile& file,
                                                            const Pucks& pucks, HitChoice choice);

}  // namespace locus
