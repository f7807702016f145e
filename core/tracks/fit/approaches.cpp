#include "core/tracks/fit/approaches.hpp"

#include <algorithm>
#include <numbers>
#include <span>

#include "core/tracks/fit/segment.hpp"

namespace locus {
namespace {

constexpr std::size_t mostApproaches = 100;
/// Below this fraction of the contact distance, a departure from smooth flight does not matter.
constexpr double leastNoise = 2e-5;

/// The second puck as seen from the first, in each frame where both were marked.
std::vector<TrackPoint> relativeMarks(const Track& first, const Track& second) {
  std::vector<TrackPoint> marks;
  const std::vector<TrackPoint>& others = second.marks;
  std::size_t at = 0;
  for (const TrackPoint& mark : first.marks) {
    while (at + 1 < others.size() && others[at + 1].time - mark.time < mark.time - others[at].time)
      ++at;
    if (others.size() < 2) break;
    // Two files may round the same frame's time differently.
    const double frame =
        at > 0 ? others[at].time - others[at - 1].time : others[1].time - others[0].time;
    if (abs(others[at].time - mark.time) < 0.02 * frame) {
      marks.push_back({mark.time, others[at].position - mark.position});
    }
  }
  return marks;
}

std::span<const TrackPoint> around(std::span<const TrackPoint> marks, std::size_t at,
                                   std::size_t each) {
  const std::size_t begin = at - std::min(at, each);
  return marks.subspan(begin, std::min(marks.size(), at + each + 1) - begin);
}

/// The frames where the distance bottoms out, by more than `dip` on the way in and, unless the
/// pucks stay together, on the way out. In a flat bottom it is the first.
std::vector<std::size_t> dips(std::span<const double> distances, double dip) {
  std::vector<std::size_t> found;
  std::size_t extreme = 0;
  bool falling = false;
  for (std::size_t i = 1; i < distances.size(); ++i) {
    const double change = distances[i] - distances[extreme];
    if (falling ? change < 0 : change > 0) extreme = i;
    if (falling ? change > dip : change < -dip) {
      if (falling) found.push_back(extreme);
      falling = !falling;
      extreme = i;
    }
  }
  if (falling) {
    const double bottom = distances[extreme] + dip;
    while (distances[extreme - 1] < bottom) --extreme;
    found.push_back(extreme);
  }
  return found;
}

/// How far frame `at` lies inside the line through its neighbours: the sign of a repulsion.
double bendAt(std::span<const TrackPoint> marks, std::size_t at) {
  if (at == 0 || at + 1 >= marks.size()) return 0;
  const TrackPoint& a = marks[at - 1];
  const TrackPoint& b = marks[at + 1];
  const Vec2 straight =
      a.position + (b.position - a.position) * ((marks[at].time - a.time) / (b.time - a.time));
  return dot(straight - marks[at].position, unit(marks[at].position));
}

/// The noise of marks that were rounded to a grid, such as whole pixels; 0 if they were not. Steady
/// motion then errs in a slow sawtooth, which differences mostly miss.
double roundingNoise(std::span<const TrackPoint> marks, double distance) {
  std::vector<double> wobbles;
  for (std::size_t i = 2; i < marks.size(); ++i) {
    const Vec2 bend = marks[i].position - marks[i - 1].position * 2 + marks[i - 2].position;
    for (const double size : {abs(bend.x), abs(bend.y)}) {
      if (size > leastNoise * distance) wobbles.push_back(size);
    }
  }
  if (wobbles.size() < 12) return 0;
  const double grain = std::ranges::min(wobbles);
  const auto onGrid = [&](double size) { return abs(std::remainder(size, grain)) < 0.01 * grain; };
  return grain < 0.1 * distance && std::ranges::all_of(wobbles, onGrid) ? grain / std::sqrt(12) : 0;
}

Approach approachAt(std::span<const TrackPoint> marks, std::size_t at) {
  const double distance = length(marks[at].position);
  Approach approach;
  approach.noise =
      std::max({noiseOf(around(marks, at, 40)) / std::numbers::sqrt2,
                // A sawtooth's errors run together, and so add up faster than random ones.
                2 * roundingNoise(around(marks, at, 40), distance), leastNoise * distance});
  const auto far =
      std::find_if(marks.rend() - static_cast<std::ptrdiff_t>(at), marks.rend(),
                   [&](const TrackPoint& mark) { return length(mark.position) > 1.5 * distance; });
  approach.span = 4 * (marks[at].time - (far == marks.rend() ? marks.front() : *far).time);

  // The frames that a soft contact bends are left out; an instant one bends only its two
  // neighbours.
  double sharpest = 0;
  for (std::size_t i = at - std::min<std::size_t>(at, 1); i <= at + 1; ++i)
    sharpest = greater(sharpest, bendAt(marks, i));
  const double clear = greater(6 * approach.noise, 0.02 * sharpest);
  std::size_t begin = at;
  std::size_t end = at;
  while (begin > 0 && bendAt(marks, begin - 1) > clear) --begin;
  while (bendAt(marks, end + 1) > clear) ++end;

  const auto addGap = [&](std::size_t last, std::size_t next) {
    if (last < next && next < marks.size())
      approach.gaps.push_back({marks[last].time, marks[next].time});
  };
  // At a high frame rate, a frame to spare on each side costs little and clears a brief contact.
  const double frames = approach.span / (marks[at].time - marks[at - 1].time);
  const auto spare = static_cast<std::size_t>(std::clamp(frames / 40, 0.0, 100.0));
  if (end - begin >= 2) {
    addGap(begin - std::min(begin, spare + (end - begin > 2 ? 1 : 0)),
           end + spare + (end - begin > 2 ? 1 : 0));
    return approach;
  }
  // In a thin cut or a noisy track, the closest frame may be a few from the hit.
  const std::size_t stride = 1 + spare;
  for (std::size_t step = 0; step < 8; ++step) {
    const std::size_t ahead = at + step * stride;
    if (ahead >= 4 * stride + spare)
      addGap(ahead - 4 * stride - spare, ahead - 4 * stride + 1 + spare);
  }
  return approach;
}

}  // namespace

std::vector<Approach> closeApproaches(const Track& first, const Track& second) {
  const std::vector<TrackPoint> marks = relativeMarks(first, second);
  if (marks.size() < 3) return {};
  std::vector<double> distances(marks.size());
  std::ranges::transform(marks, distances.begin(),
                         [](const TrackPoint& mark) { return length(mark.position); });
  const auto closest =
      static_cast<std::size_t>(std::ranges::min_element(distances) - distances.begin());
  const double noise = noiseOf(around(marks, closest, 100));

  std::vector<std::size_t> frames = dips(distances, greater(7 * noise, 0.01 * distances[closest]));
  if (frames.size() > mostApproaches) {  // Keep the earliest of the closer half.
    std::vector<std::size_t> ranked = frames;
    std::ranges::sort(ranked, {}, [&](std::size_t at) { return distances[at]; });
    std::erase_if(frames, [&](std::size_t at) {
      return distances[at] > 1.2 * distances[ranked[ranked.size() / 2]];
    });
    frames.resize(std::min(frames.size(), mostApproaches));
  }
  std::vector<Approach> approaches;
  approaches.reserve(frames.size());
  for (const std::size_t at : frames) approaches.push_back(approachAt(marks, at));
  return approaches;
}

}  // namespace locus
