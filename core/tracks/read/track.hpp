#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/error.hpp"
#include "core/math/vec2.hpp"

namespace locus {

/// Where a puck was seen in one frame. Times are seconds; lengths are in the file's own unit.
struct TrackPoint {
  double time = 0;
  Vec2 position;
};

/// How far a puck has turned, in radians anticlockwise. It runs on past a whole turn without a
/// jump.
struct AnglePoint {
  double time = 0;
  double angle = 0;
};

struct Track {
  std::string columns;            ///< The columns that it was read from, for the report.
  std::vector<TrackPoint> marks;  ///< The marks are in order of time.
  std::vector<AnglePoint> angles =
      {};  ///< In order of time; empty if the file does not show the spin.
};

/// The marks from time `from` to time `to`, both included.
std::vector<TrackPoint> marksBetween(const Track& track, double from, double to);

/// What one file holds: both pucks, or one whose partner is in another file.
struct TrackFile {
  std::vector<Track> tracks;
  std::string clock;         ///< Where the times came from, for the report.
  double metresPerUnit = 0;  ///< It is 0 if the file gives no unit.
  Warnings warnings;
  std::string lengthUnit = {};  ///< As the file writes it, such as "mm"; empty if it gives none.
};

enum class DecimalMark : std::uint8_t { Point, Comma };

constexpr auto choiceNames(DecimalMark /*type*/) {
  return std::to_array<std::string_view>({"point", "comma"});
}

/// What the user says about a file, where the file itself does not.
struct ReadingHints {
  std::optional<double> fps;
  std::optional<std::string> columns;
  std::optional<DecimalMark> decimal;
  std::optional<std::string> pucks = {};  ///< The two centre markers, as in "left,right".
};

/// Reads the tracks in a file's bytes. Where it would have to guess, it throws an error that gives
/// the file's `name`, the line, and the flag that would settle the question.
TrackFile readTracks(std::string bytes, const std::string& name, const ReadingHints& hints);

}  // namespace locus
