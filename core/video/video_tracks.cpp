#include "core/video/video_tracks.hpp"

#include <boost/algorithm/string.hpp>
#include <fmt/ranges.h>

#include "core/base/language.hpp"
#include "core/base/ranges.hpp"
#include "core/base/text.hpp"
#include "core/base/unicode.hpp"
#include "core/math/quantile.hpp"
#include "core/tracks/measure/meetings.hpp"
#include "core/tracks/measure/tuning.hpp"
#include "core/video/frame_times.hpp"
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

/// Whether it ever goes straight for half its radius, in more than one step.
bool travels(const Trace& trace) {
  const double radius = trace.typicalRadius();
  Vec2 last = trace.sightings.front().disc.centre;
  Vec2 run;
  for (const Sighting& one : trace.sightings) {
    const Vec2 step = one.disc.centre - last;
    if (length(step) < radius / 4) continue;
    const bool isStraight = dot(unit(step), unit(run)) > tracking::straightCosine;
    run = isStraight ? run + step : step;
    if (isStraight && length(run) > radius / 2) return true;
    last = one.disc.centre;
  }
  return false;
}

double roundShare(const Trace& trace) {
  const auto isRound = [](const Sighting& one) {
    return one.disc.roundness > 0 && length(one.disc.stretch) < tracking::ballStretch;
  };
  return static_cast<double>(std::ranges::count_if(trace.sightings, isRound)) /
         static_cast<double>(trace.sightings.size());
}

/// The frames in which two are less than this many of the larger's radii apart.
std::ptrdiff_t framesWithin(const Trace& trace, const Trace& other, double radii) {
  return std::ranges::count_if(trace.sightings, [&](const Sighting& one) {
    const auto then = std::ranges::lower_bound(other.sightings, one.time, {}, &Sighting::time);
    return then != other.sightings.end() && then->time == one.time &&
           length(then->disc.centre - one.disc.centre) <
               radii * greater(one.disc.radius, then->disc.radius);
  });
}

/// If the video could not be read again, the sighting may be from much later or earlier.
const Trace& traceAt(const Footage& footage, const TrackPoint& pointed) {
  const FilmedFrame& frame = footage.frames[footage.frameAt(pointed.time)];
  const Vec2 place = frame.pose.inverse()(pointed.position);
  const Trace* best = nullptr;
  double least = infinity;
  for (const Trace& trace : footage.traces) {
    const Sighting& then = *std::ranges::min_element(
        trace.sightings, {}, [&](const Sighting& one) { return abs(one.time - frame.time); });
    const double radii = length(then.disc.centre - place) / then.disc.radius;
    const double cost = radii + abs(then.time - frame.time) - then.disc.roundness;
    if (radii > 2 || cost >= least || !travels(trace)) continue;
    least = cost;
    best = &trace;
  }
  if (best == nullptr)
    failAt(printable(footage.name),
           "--follow: nothing round that moves is at pixel {pixel} at {time} s; point at the "
           "middle of a ball, in a frame where it is clear of hands",
           rough(pointed.position.x, 4) + "," + rough(pointed.position.y, 4),
           rough(pointed.time, 4));
  return *best;
}

/// In the order in which they start to move. Two or more pointers leave out all the others.
std::vector<const Trace*> ballsOf(const Footage& footage, const std::vector<TrackPoint>& pointers) {
  const std::vector<const Trace*> pointed =
      transformed(pointers, [&](const TrackPoint& pointer) { return &traceAt(footage, pointer); });
  // If the two never meet, one was lost on the way, and may have been found again as another.
  const bool isChosen =
      pointed.size() > 2 ||
      (pointed.size() == 2 && framesWithin(*pointed[0], *pointed[1], 2 * tuning::farthestPush) > 0);
  std::vector<const Trace*> balls;
  for (const Trace& trace : footage.traces) {
    const bool isBall =
        !isChosen && roundShare(trace) >= tracking::leastRoundness && travels(trace);
    if (isBall || contains(pointed, &trace)) balls.push_back(&trace);
  }
  // A light or a pattern that moves with a ball is not another ball.
  std::erase_if(balls, [&, all = balls](const Trace* one) {
    return !contains(pointed, one) && std::ranges::any_of(all, [&](const Trace* other) {
      return roundShare(*other) > roundShare(*one) &&
             3 * framesWithin(*one, *other, 1) > std::ssize(one->sightings);
    });
  });
  std::ranges::stable_sort(balls, {}, [](const Trace* trace) { return startOf(*trace); });
  return balls;
}

Track& addTrack(Recording& recording) {
  const std::string name = tr("ball {number}", recording.tracks.size() + 1);
  return recording.tracks.emplace_back(
      Track{.columns = tr("the picture"), .name = recording.names.emplace_back(name)});
}

void moveMark(const MovedMark& moved, Recording& recording) {
  const Footage& footage = *recording.footage;
  const std::vector<double>& times = recording.frameTimes;
  if (moved.ball > recording.tracks.size() + 1)
    failAt(
        printable(footage.name),
        "--move-mark: there is no ball {}; the video has {}, and a new one takes the next number",
        moved.ball, recording.tracks.size());
  if (moved.ball > recording.tracks.size()) addTrack(recording);
  const std::size_t frame = footage.frameAt(moved.to.time);
  std::vector<TrackPoint>& marks = recording.tracks[moved.ball - 1].marks;
  std::erase_if(marks, [&](const TrackPoint& mark) { return mark.time == times[frame]; });
  marks.insert(std::ranges::upper_bound(marks, times[frame], {}, &TrackPoint::time),
               {times[frame], footage.frames[frame].pose.inverse()(moved.to.position)});
}

/// Marks by hand show no size, but at their nearest the two balls nearly touch.
void guessRadii(Recording& recording) {
  if (recording.tracks.size() < 2) return;
  double least = infinity;
  for (const TrackPoint& apart : relativeMarks(recording.tracks[0], recording.tracks[1]))
    least = lesser(least, length(apart.position));
  for (Track& track : recording.tracks) {
    if (least > 0 && least < infinity) track.radius = least / 2;
  }
}

/// A ball that was missed never moves, so it is part of the background.
void addResting(const Footage& footage, Recording& recording) {
  for (const SeenDisc& disc : footage.resting) {
    Track& track = addTrack(recording);
    track.radius = disc.radius;
    for (const TrackPoint& mark : recording.tracks.front().marks)
      track.marks.push_back({mark.time, disc.centre});
  }
}

/// Keeps the two that --pucks names, by number. A name counts for its number, in any language.
void keepNamed(Recording& recording, const std::string& list, const std::string& file) {
  std::vector<std::string> wanted;
  boost::split(wanted, lowerCase(list), [](char letter) { return letter == ','; });
  const auto numberIn = [](std::string_view name) {
    name.remove_prefix(std::min(name.find_first_of("0123456789"), name.size()));
    return name.substr(0, name.find_first_not_of("0123456789"));
  };
  std::erase_if(recording.tracks, [&](const Track& track) {
    return std::ranges::none_of(wanted, [&](const std::string& name) {
      return numberIn(track.name) == numberIn(trimmed(name));
    });
  });
  if (recording.tracks.size() != 2)
    failAt(printable(file), "--pucks: {} is not allowed; expected two of {}", inQuotes(list),
           fmt::join(recording.names, ", "));
}

}  // namespace

bool isFollowed(const Footage& footage, const TrackPoint& pointer) {
  const FilmedFrame& frame = footage.frames[footage.frameAt(pointer.time)];
  return std::ranges::any_of(footage.traces, [&](const Trace& trace) {
    const auto then = std::ranges::find(trace.sightings, frame.time, &Sighting::time);
    return then != trace.sightings.end() &&
           length(frame.pose(then->disc.centre) - pointer.position) < then->disc.radius;
  });
}

Recording recordingOf(const std::shared_ptr<const Footage>& footage, const Reading& reading) {
  const std::vector<const Trace*> balls =
      reading.followsBalls ? ballsOf(*footage, reading.follow) : std::vector<const Trace*>{};
  Recording recording{.clock = reading.hints.fps ? "--fps" : tr("the video"),
                      .lengthUnit = "px",
                      .footage = footage,
                      .isCutShort = footage->isCutShort};
  recording.frameTimes = filmingTimes(*footage, balls, reading.hints.fps);
  std::vector<double> doubts;
  for (const Trace* ball : balls) {
    Track& track = addTrack(recording);
    track.radius = ball->typicalRadius();
    for (const auto& [time, disc] : ball->sightings)
      track.marks.push_back({recording.frameTimes[footage->frameAt(time)], disc.centre});
    for (const double time : ball->doubts) {
      if (std::ranges::count(doubts, time) == 1)
        recording.doubts.push_back(
            {Cause::SwappedBalls, tr("{ball} and another ball may have been taken for each other "
                                     "at {time} s; check the tracks",
                                     track.name, rough(time, 4))});
      doubts.push_back(time);
    }
  }
  if (balls.size() == 1) addResting(*footage, recording);
  for (const MovedMark& moved : reading.movedMarks) moveMark(moved, recording);
  if (!reading.followsBalls) guessRadii(recording);
  if (reading.hints.pucks) keepNamed(recording, *reading.hints.pucks, footage->name);
  const std::optional<std::array<Vec2, 4>> sheet =
      reading.usesSheet ? footage->sheet : std::nullopt;
  const CameraView view =
      reading.usesSheet && !reading.rectangle ? fitCamera(*footage, balls, sheet) : CameraView{};
  const std::optional<SeenRectangle> paper = sheet && reading.sheetSize && !reading.rectangle
                                                 ? SeenRectangle{*sheet, *reading.sheetSize}
                                                 : view.paper;
  recording.viewErrors = view.errors;
  recording = mapped(std::move(recording),
                     Homography::scaling({1, -1}, {0, footage->size.y}).after(view.fromAbove));
  if (view.tiltDegrees > 0 && !paper)
    recording.warnings.push_back(
        tr("the camera seems to have been tilted by {angle} degrees, and that was corrected; "
           "--corners does it more exactly, and --corners none not at all",
           fixed(view.tiltDegrees, 0)));
  if (paper) {
    recording = withoutPerspective(std::move(recording), *paper);
    recording.sheetSize = paper->size;
    recording.warnings.push_back(
        tr("the sheet in view was taken to be {width} by {height} mm, and used to remove the "
           "perspective; see --rectangle, or give --corners none",
           fixed(1000 * paper->size.x, 0), fixed(1000 * paper->size.y, 0)));
  }
  if (!reading.reach || recording.tracks.size() < 2) return recording;
  const auto& [first, second] = std::tie(recording.tracks[0].radius, recording.tracks[1].radius);
  if (!reading.followsBalls || !first || !second)
    failAt(printable(footage->name),
           "marks made by hand show no radius, so a radius cannot set the scale; give --corners "
           "instead");
  const double scale = *reading.reach / (*first + *second);
  recording.lengthUnit.clear();
  recording.metresPerUnit = 0;
  return mapped(std::move(recording), Homography::scaling({scale, scale}));
}

}  // namespace locus
