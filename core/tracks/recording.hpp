#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/base/choice.hpp"
#include "core/base/error.hpp"
#include "core/math/homography.hpp"
#include "core/math/vec2.hpp"
#include "core/tracks/finding.hpp"

/// What a recording holds, whether it came from a table or a video. A mark is one ball's position
/// in one frame.
namespace locus {

/// Times are seconds; lengths are in the file's own unit.
struct TrackPoint {
  double time = 0;
  Vec2 position;

  bool operator==(const TrackPoint&) const = default;
};

/// How far a ball has turned, in radians anticlockwise. It runs on past a whole turn without a
/// jump.
struct AnglePoint {
  double time = 0;
  double angle = 0;
};

/// The path of one ball's centre.
struct Track {
  std::string columns;                  ///< Where it was read from, for the report.
  std::vector<TrackPoint> marks;        ///< In order of time.
  std::vector<AnglePoint> angles = {};  ///< In order of time; empty if the spin is not shown.
  std::string name = {};                ///< Unlike any other in its recording, and with no comma.
  std::size_t run = 0;                  ///< Only tracks of one run can meet.
  std::optional<double> mass = {};
  std::optional<double> radius = {};  ///< Only for marks that were found in a video.
};

/// The marks from time `from` to time `to`, both included.
inline std::vector<TrackPoint> marksBetween(const Track& track, double from, double to) {
  return {std::ranges::lower_bound(track.marks, from, {}, &TrackPoint::time),
          std::ranges::upper_bound(track.marks, to, {}, &TrackPoint::time)};
}

/// The start of a table, to show to someone who must choose its columns.
struct TableHead {
  std::vector<std::string> headings;  ///< One for each column, and empty where it has none.
  std::vector<std::vector<std::string>> rows;
};

struct Footage;

struct Recording {
  std::vector<Track> tracks;
  std::string clock;            ///< Where the times came from, for the report.
  double metresPerUnit = 0;     ///< It is 0 if the file gives no unit.
  Warnings warnings;            ///< What was assumed or left out in reading it.
  std::string lengthUnit = {};  ///< As the file writes it, such as "mm"; empty if it gives none.
  std::string massUnit = {};
  std::vector<std::string> names = {};          ///< All that --pucks could choose from.
  TableHead head = {};                          ///< Empty if it is no table.
  std::shared_ptr<const Footage> footage = {};  ///< Null if it is no video.
  std::vector<double> frameTimes = {};  ///< Of the footage's frames, by the clock of the tracks.
  bool isCutShort = false;              ///< Whether the end of the video could not be read.
  Homography fromFile = {};  ///< From the file's own positions or pixels to those of the tracks.
  Findings doubts = {};
  /// Maps of a video's pixels. Their effects add in squares to the error from an unknown tilt.
  std::vector<Homography> viewErrors = {};
  std::optional<Vec2> sheetSize = {};  ///< If the sheet of paper in a video was used.
};

struct Answer {
  std::string label;  ///< In a user's words, such as "milliseconds".
  std::string value;  ///< To follow the flag, such as "ms".
};

/// A refusal that one flag would settle. Its message lists the answers, each with its exact flag.
class Question : public Error {
public:
  Question(const std::string& message, std::string unknown, std::string flagName,
           std::vector<Answer> offered, TableHead shown = {})
      : Error(message),
        doubt(std::move(unknown)),
        flag(std::move(flagName)),
        answers(std::move(offered)),
        head(std::move(shown)) {}

  std::string doubt;            ///< The message without its flags.
  std::string flag;             ///< Without its hyphens, as in "time-unit".
  std::vector<Answer> answers;  ///< The likeliest first. It may be empty.
  TableHead head;
};

/// The frame of a video that is nearest to a time of its tracks.
inline std::size_t nearestFrame(const Recording& video, double time) {
  const auto nearest =
      std::ranges::min_element(video.frameTimes, {}, [&](double one) { return abs(one - time); });
  return static_cast<std::size_t>(nearest - video.frameTimes.begin());
}

}  // namespace locus
