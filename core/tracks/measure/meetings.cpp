#include "core/tracks/measure/meetings.hpp"

#include <Eigen/Dense>

#include "core/base/ranges.hpp"
#include "core/math/quantile.hpp"
#include "core/tracks/measure/noise.hpp"
#include "core/tracks/measure/tuning.hpp"

namespace locus {
namespace {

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
  if (repeats.size() > 2) held.marks.insert(held.marks.begin() + 1, repeats.begin(), repeats.end());
  return held;
}

/// Two straight lines that meet at `time`, fitted to marks. Returns the sum of the squared misses.
double fitCorner(std::span<const TrackPoint> marks, double time, double scale, BallAtHit& ball) {
  // The small start lets a side with no marks come out at rest.
  Eigen::Matrix3d normal = Eigen::Matrix3d::Identity() * 1e-9;
  Eigen::Matrix<double, 3, 2> sums = Eigen::Matrix<double, 3, 2>::Zero();
  double squares = 0;
  const Vec2 origin = marks.front().position;
  for (const TrackPoint& mark : marks) {
    const double since = (mark.time - time) / scale;
    const Eigen::Vector3d row(1, lesser(since, 0.0), greater(since, 0.0));
    const Vec2 place = mark.position - origin;
    normal += row * row.transpose();
    sums += row * Eigen::RowVector2d(place.x, place.y);
    squares += squaredLength(place);
  }
  const Eigen::Matrix<double, 3, 2> found = normal.inverse() * sums;
  const auto row = [&](int i) { return Vec2{found(i, 0), found(i, 1)}; };
  ball = {origin + row(0), row(1) / scale, row(2) / scale};
  return squares - found.cwiseProduct(sums).sum();
}

/// The time near `centre` at which both paths are best fitted by a corner.
std::optional<HitState> sharpestCorner(const std::array<const Track*, 2>& tracks, double centre,
                                       double span) {
  const auto near = [&](const Track* track) {
    return marksBetween(*track, centre - span, centre + span);
  };
  const std::array marks{near(tracks[0]), near(tracks[1])};
  if (marks[0].size() < 3 || marks[1].size() < 3) return std::nullopt;
  constexpr int steps = 20;
  std::optional<HitState> best;
  double least = infinity;
  for (int step = -steps; step <= steps; ++step) {
    HitState state{.time = centre + span * step / (1.5 * steps)};
    const double misses = fitCorner(marks[0], state.time, span, state.striker) +
                          fitCorner(marks[1], state.time, span, state.target);
    if (!(misses < least)) continue;
    least = misses;
    best = state;
  }
  return best;
}

double noiseNear(std::span<const TrackPoint> marks, std::size_t at) {
  const std::size_t begin = at - std::min(at, tuning::mostMarks);
  return quantileOf(
      roughnessOf(marks.subspan(begin, std::min(marks.size() - begin, 2 * tuning::mostMarks))),
      0.5);
}

/// `marks` are relative, and closest in frame `at`.
std::optional<Meeting> meetingAt(const std::array<const Track*, 2>& tracks,
                                 std::span<const TrackPoint> marks, std::size_t at) {
  std::size_t from = at - 1;
  while (from > 0 && at - from < tuning::mostMarks &&
         length(marks[from].position) < tuning::approachDistance * length(marks[at].position))
    --from;
  const double approach = marks[at].time - marks[from].time;
  const double frame = approach / static_cast<double>(at - from);
  // Marks may be missing at the hit itself.
  const double gap = marks[std::min(at + 1, marks.size() - 1)].time - marks[at - 1].time;
  const double span = greater(greater(approach, 3.2 * frame), 1.5 * gap);
  const std::optional<HitState> state = sharpestCorner(tracks, marks[at].time, span);
  if (!state || state->distance() == 0) return std::nullopt;
  const double least =
      greater(noiseNear(marks, at) / span, tuning::leastVelocityChange * length(state->closing()));
  const auto push = [&](const BallAtHit& ball) {
    return dot(ball.outgoing - ball.incoming, state->normal());
  };
  if (!(lesser(-push(state->striker), push(state->target)) > least)) return std::nullopt;
  const double watch = 8 * span;
  std::vector<double> distances;
  for (std::size_t i = at; i < marks.size() && marks[i].time < marks[at].time + watch; ++i)
    distances.push_back(length(marks[i].position));
  const double closest = std::ranges::min(distances);
  const double watched = frame * static_cast<double>(distances.size());
  const bool staysClose =
      distances.size() >= tuning::fewMarks &&
      quantileOf(distances, 0.9) - closest <
          tuning::stuckParting * dot(state->closing(), state->normal()) * watched;
  return Meeting{{}, *state, frame, closest, staysClose, approach};
}

}  // namespace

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
    if (abs(others[at].time - mark.time) < tuning::sameFrame * frame) {
      marks.push_back({mark.time, others[at].position - mark.position});
    }
  }
  return marks;
}

std::vector<Meeting> meetingsOf(const Recording& recording, std::size_t first, std::size_t second) {
  const Track a = heldAtStart(recording.tracks[first], recording.tracks[second]);
  const Track b = heldAtStart(recording.tracks[second], recording.tracks[first]);
  const std::vector<TrackPoint> marks = relativeMarks(a, b);
  if (marks.size() < 3) return {};
  std::vector<double> distances =
      transformed(marks, [](const TrackPoint& mark) { return length(mark.position); });
  const auto closest =
      static_cast<std::size_t>(std::ranges::min_element(distances) - distances.begin());
  const double noise = greater(noiseNear(marks, closest), tuning::leastNoise * distances[closest]);
  std::vector<Meeting> found;
  // The distance is a difference of two marks, and so is its rise and its fall.
  for (const std::size_t at : localMinima(distances, 2 * tuning::clearSigmas * noise)) {
    std::optional<Meeting> meeting = meetingAt({&a, &b}, marks, at);
    if (!meeting) continue;
    meeting->tracks = {first, second};
    if (HitState& state = meeting->state;
        length(state.target.incoming) > length(state.striker.incoming)) {
      std::swap(state.striker, state.target);
      meeting->tracks = {second, first};
    }
    found.push_back(*meeting);
  }
  return found;
}

}  // namespace locus
