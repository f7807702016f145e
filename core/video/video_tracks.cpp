#include "core/video/video_tracks.hpp"

#include <boost/algorithm/string.hpp>
#include <fmt/ranges.h>

#include "core/base/language.hpp"
#include "core/base/text.hpp"
#include "core/base/unicode.hpp"
#include "core/math/quantile.hpp"
#include "core/video/frame_times.hpp"
#include "core/video/paper.hpp"
#include "core/video/tilt.hpp"

namespace locus {
namespace {

/// When it has first moved by its own radius.
double startOf(const Trace& trace) {
  const SeenDisc& first = trace.sightings.front().disc;
  const auto isAway = [&](const Sighting& one) {
    return length(one.disc.centre - first.centre) > first.radius / 2;
  };
  const auto away = std::ranges::find_if(trace.sightings, isAway);
  return away == trace.sightings.end() ? infinity : away->time;
}

/// Whether it goes mostly in straight lines, as the parts of a person do not.
bool travels(const Trace& trace) {
  const double stride = typical(trace, &SeenDisc::radius) / 4 + tracking::leastRadius / 2;
  Vec2 last = trace.sightings.front().disc.centre;
  Vec2 lastStep;
  int balance = 0;
  for (const Sighting& one : trace.sightings) {
    const Vec2 step = one.disc.centre - last;
    if (length(step) < stride) continue;
    if (lastStep != Vec2{})
      balance += dot(unit(step), unit(lastStep)) > tracking::straightCosine ? 1 : -1;
    last = one.disc.centre;
    lastStep = step;
  }
  return balance > 0;
}

/// A finger is not round all round, and is long even where it is too slow for blur.
bool looksLikeBall(const Trace& trace) {
  std::size_t round = 0;
  for (std::size_t i = 1; i < trace.sightings.size(); ++i) {
    const SeenDisc& disc = trace.sightings[i].disc;
    const double step = length(disc.centre - trace.sightings[i - 1].disc.centre);
    if (disc.roundness >= tracking::ballRoundness &&
        length(disc.stretch) < tracking::ballStretch + step / disc.radius / 2)
      ++round;
  }
  return 5 * round >= 2 * trace.sightings.size() && travels(trace);
}

/// A ball that rests is followed only near the time when it moves, so the sighting may be from much
/// later or earlier.
const Trace& traceAt(const Footage& footage, const TrackPoint& pointed) {
  const FilmedFrame& frame = footage.frames[footage.frameAt(pointed.time)];
  const Vec2 place = frame.pose.inverse()(pointed.position);
  const Trace* best = nullptr;
  double least = infinity;
  for (const Trace& trace : footage.traces) {
    const Sighting& then = *std::ranges::min_element(
        trace.sightings, {}, [&](const Sighting& one) { return abs(one.time - frame.time); });
    const double radii = length(then.disc.centre - place) / then.disc.radius;
    const double cost = radii + abs(then.time - frame.time) - typical(trace, &SeenDisc::roundness);
    if (radii > 2 || cost >= least) continue;
    least = cost;
    best = &trace;
  }
  if (best == nullptr)
    fail("{}: {}", printable(footage.name),
         tr("--follow: nothing round that moves is at pixel {pixel} at {time} s; point at the "
            "middle of a ball, in a frame where it is clear of hands",
            {{"pixel", rough(pointed.position.x, 4) + "," + rough(pointed.position.y, 4)},
             {"time", rough(pointed.time, 4)}}));
  return *best;
}

/// In the order in which they start to move. Two or more pointers leave out all the others.
std::vector<const Trace*> ballsOf(const Footage& footage, const std::vector<TrackPoint>& pointers) {
  std::vector<const Trace*> pointed;
  pointed.reserve(pointers.size());
  for (const TrackPoint& pointer : pointers) pointed.push_back(&traceAt(footage, pointer));
  std::vector<const Trace*> balls;
  for (const Trace& trace : footage.traces) {
    const bool isBall = pointers.size() < 2 && looksLikeBall(trace);
    if (isBall || std::ranges::count(pointed, &trace) > 0) balls.push_back(&trace);
  }
  std::ranges::stable_sort(balls, {}, [](const Trace* trace) { return startOf(*trace); });
  return balls;
}

void moveMark(const Footage& footage, const std::vector<double>& times, const MovedMark& moved,
              std::vector<Track>& tracks) {
  if (moved.ball > tracks.size())
    fail("{}: --move-mark: there is no ball {}; the video has {}", printable(footage.name),
         moved.ball, tracks.size());
  const std::size_t frame = footage.frameAt(moved.to.time);
  std::vector<TrackPoint>& marks = tracks[moved.ball - 1].marks;
  std::erase_if(marks, [&](const TrackPoint& mark) { return mark.time == times[frame]; });
  marks.insert(std::ranges::upper_bound(marks, times[frame], {}, &TrackPoint::time),
               {times[frame], footage.frames[frame].pose.inverse()(moved.to.position)});
}

/// A ball that was missed never moves, so it is part of the background.
void addResting(const Footage& footage, Recording& recording) {
  for (const SeenDisc& disc : footage.resting) {
    Track track = recording.tracks.front();
    track.name = recording.names.emplace_back(fmt::format("ball {}", recording.tracks.size() + 1));
    track.radius = disc.radius;
    for (TrackPoint& mark : track.marks) mark.position = disc.centre;
    recording.tracks.push_back(track);
  }
}

/// Keeps the two that --pucks names, by name or number.
void keepNamed(Recording& recording, const std::string& list, const std::string& file) {
  std::vector<std::string> wanted;
  boost::split(wanted, lowerCase(list), [](char letter) { return letter == ','; });
  std::erase_if(recording.tracks, [&](const Track& track) {
    return std::ranges::none_of(wanted, [&](const std::string& name) {
      return track.name == trimmed(name) || track.name == fmt::format("ball {}", trimmed(name));
    });
  });
  if (recording.tracks.size() != 2)
    fail("{}: --pucks: {} is not allowed; expected two of {}", printable(file), inQuotes(list),
         fmt::join(recording.names, ", "));
}

}  // namespace

Recording recordingOf(const std::shared_ptr<const Footage>& footage, const Reading& reading) {
  const std::vector<const Trace*> balls = ballsOf(*footage, reading.follow);
  Recording recording{.clock = reading.hints.fps ? "--fps" : tr("the video"),
                      .lengthUnit = "px",
                      .footage = footage,
                      .isCutShort = footage->isCutShort};
  recording.frameTimes = filmingTimes(*footage, balls, reading.hints.fps);
  std::vector<double> doubts;
  for (const Trace* ball : balls) {
    Track& track = recording.tracks.emplace_back();
    track.name = recording.names.emplace_back(fmt::format("ball {}", recording.tracks.size()));
    track.columns = tr("the picture");

    track.radius = typical(*ball, &SeenDisc::radius);
    for (const auto& [time, disc] : ball->sightings)
      track.marks.push_back({recording.frameTimes[footage->frameAt(time)], disc.centre});
    for (const double time : ball->doubts) {
      if (std::ranges::count(doubts, time) == 1)
        recording.doubts.push_back(
            {Cause::SwappedBalls,
             tr("{ball} and another ball may have been taken for each other at {time} s; check the "
                "tracks",
                {{"ball", track.name}, {"time", rough(time, 4)}})});
      doubts.push_back(time);
    }
  }
  if (balls.size() == 1) addResting(*footage, recording);
  for (const MovedMark& moved : reading.movedMarks)
    moveMark(*footage, recording.frameTimes, moved, recording.tracks);
  if (reading.hints.pucks) keepNamed(recording, *reading.hints.pucks, footage->name);
  std::optional<SeenRectangle> paper;
  if (reading.usesSheet && !reading.rectangle && footage->sheet)
    paper = reading.sheetSize ? SeenRectangle{*footage->sheet, *reading.sheetSize}
                              : paperIn(*footage, balls);
  if (const std::optional<Finding> tilt = findTilt(balls, footage->sheet);
      tilt && !reading.rectangle && !paper)
    recording.doubts.push_back(*tilt);

  recording = mapped(std::move(recording), Homography::scaling({1, -1}, {0, footage->size.y}));
  if (paper) {
    recording = withoutPerspective(std::move(recording), *paper);
    recording.sheetSize = paper->size;
    recording.warnings.push_back(tr(
        "the sheet in view was taken to be {width} by {height} mm, and used to remove the "
        "perspective; see --rectangle, or give --corners none",
        {{"width", fixed(1000 * paper->size.x, 0)}, {"height", fixed(1000 * paper->size.y, 0)}}));
  }
  if (!reading.reach || recording.tracks.size() < 2) return recording;
  const double scale = *reading.reach / (*recording.tracks[0].radius + *recording.tracks[1].radius);
  recording.lengthUnit.clear();
  recording.metresPerUnit = 0;
  return mapped(std::move(recording), Homography::scaling({scale, scale}));
}

}  // namespace locus
