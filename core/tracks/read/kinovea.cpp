#include "core/tracks/read/kinovea.hpp"

#include <algorithm>

#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/base/unicode.hpp"
#include "core/tracks/read/text_table.hpp"

namespace locus {
namespace {

constexpr std::size_t kinoveaHeadBytes = 200;

/// Kinovea writes times as it shows them, so whole numbers are frames or milliseconds.
void rescaleWholeTimes(MarkerSet& recording, const ReadingHints& hints) {
  double step = infinity;
  for (const MarkerTrack& marker : recording.markers) {
    const std::vector<TrackPoint>& marks = marker.track.marks;
    for (std::size_t i = 1; i < marks.size(); ++i)
      step = std::min(step, marks[i].time - marks[i - 1].time);
  }
  if (!hints.fps && step == 1) {
    fail("{}: the times count frames; give the frames per second with --fps", recording.place);
  }
  if (!hints.fps) {
    recording.file.warnings.emplace_back(
        "the times are whole numbers, and were taken as milliseconds; give --fps if they are "
        "frames");
  }
  const double rate = hints.fps.value_or(1000);
  for (MarkerTrack& marker : recording.markers) {
    for (TrackPoint& mark : marker.track.marks) mark.time /= rate;
  }
}

TrackPoint markIn(const Cells& cells, const Line& line, const std::string& name) {
  if (cells.size() == 3) {
    std::optional<double> time = ungroupedNumberIn(cells[0]);
    if (!time) time = timecodeIn(cells[0]);
    const std::optional<double> x = ungroupedNumberIn(cells[1]);
    const std::optional<double> y = ungroupedNumberIn(cells[2]);
    if (time && x && y) return {*time, {*x, *y}};
  }
  fail("{}:{}: expected a time, x and y, but found {}", name, line.number, inQuotes(line.text));
}

}  // namespace

bool isKinovea(std::string_view text) {
  return text.substr(0, kinoveaHeadBytes).find("#Kinovea Trajectory") != std::string_view::npos;
}

MarkerSet readKinovea(std::string_view text, const std::string& name, const ReadingHints& hints) {
  MarkerSet recording;
  recording.place = name;
  recording.file.clock = "T (column 1)";
  std::vector<MarkerTrack>& markers = recording.markers;
  std::string label;
  bool whole = true;
  Cells cells;
  for (Line line{.rest = text}; line.next();) {
    split(line.text, Separator::Blanks, cells);
    if (cells.empty()) continue;
    if (line.isComment()) {
      label = trimmed(trimmed(line.text).substr(1));
      if (label == "T X Y") label.clear();
      continue;
    }
    if (cells.size() == 3 && (isMissing(cells[1]) || isMissing(cells[2]))) continue;
    const TrackPoint mark = markIn(cells, line, name);
    whole = whole && cells[0].find_first_of(".,:") == std::string_view::npos;
    if (markers.empty() || !label.empty() || mark.time < markers.back().track.marks.back().time) {
      if (markers.size() == limits::markers)
        fail("{}:{}: this passes the limit of {} trajectories", name, line.number, limits::markers);
      if (label.empty()) label = fmt::format("trajectory {}", markers.size() + 1);
      markers.push_back(
          {label,
           {fmt::format("{} (line {})", printable(label.substr(0, 60)), line.number), {mark}}});
      label.clear();
    } else if (std::vector<TrackPoint>& marks = markers.back().track.marks;
               mark.time > marks.back().time) {
      marks.push_back(mark);
    } else if (!(mark.position == marks.back().position)) {
      fail("{}:{}: two positions have the time {}; export again with times in milliseconds", name,
           line.number, inQuotes(cells[0]));
    }
  }
  if (whole) rescaleWholeTimes(recording, hints);
  return recording;
}

}  // namespace locus
