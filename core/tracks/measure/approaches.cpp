#include "core/tracks/measure/approaches.hpp"

#include <algorithm>
#include <numbers>
#include <span>

#include "core/tracks/measure/noise.hpp"
#include "core/tracks/measure/tuning.hpp"

namespace locus::fit {

std::vector<TrackPoint> relativeMarks(const Track& first, const Track& second) {
  std::vector<TrackPoint> marks;
  const std::vector<TrackPoint>& others = second.marks;
  std::size_t at = 0;
  for (const TrackPoint& mark : first.marks) {
    while (at + 1 < others.size() && others[at + 1].time - mark.time < mark.time - others[at].time)
      ++at;
    if (others.size() < 2) break;
    const double frame =
        at > 0 ? others[at].time - others[at - 1].time : others[1].time - others[0].time;
    if (abs(others[at].time - mark.time) < sameFrameTolerance * frame) {
      marks.push_back({mark.time, others[at].position - mark.position});
    }
  }
  return marks;
}

namespace {

std::span<const TrackPoint> around(std::span<const TrackPoint> marks, std::size_t at,
                                   std::size_t eachSide) {
  const std::size_t begin = at - std::min(at, eachSide);
  return marks.subspan(begin, std::min(marks.size(), at + eachSide + 1) - begin);
}

/// The frames where the distance has fallen by more than `prominence` and then rises by as much. If
/// the pucks stay together instead, the minimum is the first frame in which they are that close.
std::vector<std::size_t> localMinima(std::span<const double> distances, double prominence) {
  std::vector<std::size_t> found;
  std::size_t extreme = 0;
  bool falling = false;
  for (std::size_t i = 1; i < distances.size(); ++i) {
    const double change = distances[i] - distances[extreme];
    if (falling ? change < 0 : change > 0) extreme = i;
    if (falling ? change > prominence : change < -prominence) {
      if (falling) found.push_back(extreme);
      falling = !falling;
      extreme = i;
    }
  }
  if (falling) {
    const double bottom = distances[extreme] + prominence;
    while (distances[extreme - 1] < bottom) --extreme;
    found.push_back(extreme);
  }
  return found;
}

/// How much closer the pucks are in frame `at` than interpolation between its neighbours predicts.
/// It is positive while they repel each other.
double bendAt(std::span<const TrackPoint> marks, std::size_t at) {
  if (at == 0 || at + 1 >= marks.size()) return 0;
  const TrackPoint& a = marks[at - 1];
  const TrackPoint& b = marks[at + 1];
  const Vec2 straight =
      a.position + (b.position - a.position) * ((marks[at].time - a.time) / (b.time - a.time));
  return dot(straight - marks[at].position, unit(marks[at].position));
}

/// The noise of one puck near frame `at`. A relative position has the variance of both pucks.
double noiseNear(std::span<const TrackPoint> marks, std::size_t at) {
  const double distance = length(marks[at].position);
  const std::span<const TrackPoint> nearby = around(marks, at, localNoiseFrames);
  return std::max({estimateNoise(nearby) / std::numbers::sqrt2,
                   quantisationInflation * quantisationNoise(nearby, distance),
                   leastNoise * distance});
}

/// The time that is worth fitting on each side of frame `at`, judged by how fast the pucks close.
double fittingWindow(std::span<const TrackPoint> marks, std::size_t at) {
  const double apart = approachDistance * length(marks[at].position);
  const auto lastApart =
      std::find_if(marks.rend() - static_cast<std::ptrdiff_t>(at), marks.rend(),
                   [&](const TrackPoint& mark) { return length(mark.position) > apart; });
  const TrackPoint& start = lastApart == marks.rend() ? marks.front() : *lastApart;
  return windowPerApproachTime * (marks[at].time - start.time);
}

/// The indices of two frames.
struct FrameRange {
  std::size_t first = 0;
  std::size_t last = 0;
};

/// The consecutive frames around `at` in which the contact bends the path. An instantaneous hit
/// bends it only in the two frames next to the hit.
FrameRange bentFrames(std::span<const TrackPoint> marks, std::size_t at, double noise) {
  double sharpest = 0;
  for (std::size_t i = at - std::min<std::size_t>(at, 1); i <= at + 1; ++i)
    sharpest = greater(sharpest, bendAt(marks, i));
  const double threshold = greater(contactBendSigmas * noise, leastContactBend * sharpest);
  FrameRange bent{at, at};
  while (bent.first > 0 && bendAt(marks, bent.first - 1) > threshold) --bent.first;
  while (bendAt(marks, bent.last + 1) > threshold) ++bent.last;
  return bent;
}

/// A soft contact gives one interval, which covers all its frames. An instantaneous hit gives
/// several short intervals around the closest frame, `at`.
std::vector<Interval> candidateIntervals(std::span<const TrackPoint> marks, std::size_t at,
                                         double noise, double window) {
  std::vector<Interval> intervals;
  const auto add = [&](std::size_t start, std::size_t end) {
    if (start < end && end < marks.size())
      intervals.push_back({marks[start].time, marks[end].time});
  };
  const double windowFrames = window / (marks[at].time - marks[at - 1].time);
  const auto margin = static_cast<std::size_t>(
      std::clamp(windowFrames / framesPerMarginFrame, 0.0, mostMarginFrames));

  const auto [first, last] = bentFrames(marks, at, noise);
  if (last - first >= 2) {
    const std::size_t skipped = margin + (last - first > 2 ? 1 : 0);
    add(first - std::min(first, skipped), last + skipped);
    return intervals;
  }
  const std::size_t stride = 1 + margin;
  const std::size_t lookBack = intervalsEachSide * stride;
  for (std::size_t step = 0; step < 2 * intervalsEachSide; ++step) {
    if (at + step * stride < lookBack + margin) continue;
    const std::size_t frame = at + step * stride - lookBack;
    add(frame - margin, frame + 1 + margin);
  }
  return intervals;
}

Approach approachAt(std::span<const TrackPoint> marks, std::size_t at) {
  const double noise = noiseNear(marks, at);
  const double window = fittingWindow(marks, at);
  return {candidateIntervals(marks, at, noise, window),
          noise,
          window,
          marks[at].time,
          length(marks[at].position),
          marks[at].time - marks[at - 1].time};
}

/// A resting puck is often marked once, and then not until it moves. For finding the hit, this
/// repeats that mark in the other puck's frames.
Track heldAtStart(const Track& track, const Track& other) {
  Track held{.marks = track.marks};
  if (track.marks.size() < 2) return held;
  std::vector<TrackPoint> repeats;
  for (const TrackPoint& mark : other.marks) {
    if (mark.time > track.marks[0].time && mark.time < track.marks[1].time)
      repeats.push_back({mark.time, track.marks[0].position});
  }
  if (repeats.size() >= leastHeldFrames)
    held.marks.insert(held.marks.begin() + 1, repeats.begin(), repeats.end());
  return held;
}

/// If there are too many minima to try, drops the distant ones and then the latest ones.
void limitMinima(std::vector<std::size_t>& minima, std::span<const double> distances) {
  if (minima.size() <= mostApproaches) return;
  std::vector<std::size_t> ranked = minima;
  std::ranges::sort(ranked, {}, [&](std::size_t at) { return distances[at]; });
  const double median = distances[ranked[ranked.size() / 2]];
  std::erase_if(minima, [&](std::size_t at) { return distances[at] > distantMinimum * median; });
  minima.resize(std::min(minima.size(), mostApproaches));
}

}  // namespace

std::vector<Approach> closeApproaches(const Track& first, const Track& second) {
  const std::vector<TrackPoint> marks =
      relativeMarks(heldAtStart(first, second), heldAtStart(second, first));
  if (marks.size() < 3) return {};
  std::vector<double> distances(marks.size());
  std::ranges::transform(marks, distances.begin(),
                         [](const TrackPoint& mark) { return length(mark.position); });
  const auto closest =
      static_cast<std::size_t>(std::ranges::min_element(distances) - distances.begin());
  const double noise = estimateNoise(around(marks, closest, searchNoiseFrames));

  std::vector<std::size_t> minima = localMinima(
      distances, greater(prominenceSigmas * noise, leastProminence * distances[closest]));
  limitMinima(minima, distances);
  std::vector<Approach> approaches;
  approaches.reserve(minima.size());
  for (const std::size_t at : minima) approaches.push_back(approachAt(marks, at));
  return approaches;
}

}  // namespace locus::fit
