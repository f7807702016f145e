#include "core/tracks/measure/sides.hpp"

#include <algorithm>
#include <span>

#include "core/base/ranges.hpp"
#include "core/math/quantile.hpp"
#include "core/tracks/measure/noise.hpp"
#include "core/tracks/measure/tuning.hpp"

namespace locus {
namespace {

/// The mean of each `group` marks in turn, for as many as a fit could use.
template <class Iterator>
std::vector<TrackPoint> meansOf(Iterator mark, const Iterator& end, std::ptrdiff_t group) {
  std::vector<TrackPoint> means;
  while (mark != end && means.size() < 2 * tuning::mostMarks) {
    const auto count = static_cast<double>(std::min(group, end - mark));
    TrackPoint& mean = means.emplace_back();
    for (const Iterator last = mark + std::min(group, end - mark); mark != last; ++mark)
      mean = {mean.time + mark->time / count, mean.position + mark->position / count};
  }
  return means;
}

/// Once a ball has rested, wherever it goes next is another shot, or a hand that puts it back.
/// Its marks at rest all err alike, so only the first few are kept.
void endAtRest(std::vector<TrackPoint>& marks, double reach) {
  for (std::size_t i = tuning::fewMarks; i < marks.size(); ++i) {
    const auto distance = [&](std::size_t other) {
      return length(marks[other].position - marks[i - 1].position) / reach;
    };
    if (distance(i - tuning::fewMarks) > 2 * tuning::videoWobble) continue;
    std::size_t end = i;
    while (end < marks.size() && distance(end) < 0.5) ++end;
    // It has rested until its steps are too long to be noise or a slow drift.
    while (end < marks.size() && end > i &&
           length(marks[end - 1].position - marks[end - 2].position) >
               2 * tuning::videoWobble * reach)
      --end;
    marks.resize(std::min(end, i + tuning::fewMarks - 1));
  }
}

}  // namespace

Sides sidesOf(const Track& striker, const Track& target, const Meeting& meeting) {
  // With a fast clock, single marks would cover too little of the paths.
  const double span =
      lesser(tuning::fittedTravel * meeting.state.distance() / length(meeting.state.closing()),
             tuning::fittedSeconds);
  const auto group = static_cast<std::ptrdiff_t>(
      meeting.frame > 0 ? std::clamp(span / meeting.frame / tuning::mostMarks, 1.0, 1e6) : 1);
  Sides sides;
  std::vector<double> roughness;
  for (std::size_t i = 0; i < sides.size(); ++i) {
    const std::vector<TrackPoint>& all = (i < 2 ? striker : target).marks;
    const auto hit = std::ranges::lower_bound(all, meeting.state.time, {}, &TrackPoint::time);
    std::vector<TrackPoint>& marks = sides[i].marks;
    marks = i % 2 == 0 ? meansOf(std::reverse_iterator(hit), all.rend(), group)
                       : meansOf(hit, all.end(), group);
    if (striker.radius) endAtRest(marks, meeting.state.distance());
    // In a video, the mark of a frame whose exposure holds the hit cuts the corner of its path.
    constexpr double halfExposure = 0.01;  // Seconds.
    if (striker.radius && marks.size() > tuning::fewMarks &&
        abs(marks[0].time - meeting.state.time) < lesser(0.3 * meeting.frame, halfExposure))
      marks.erase(marks.begin());
    append(roughness, roughnessOf(marks));
  }
  const double shared = greater(
      quantileOf(roughness, 0.5),
      (striker.radius ? tuning::videoWobble : tuning::usualWobble) * meeting.state.distance());
  // A mark is uncertain along its streak by this fraction of a step, as if its time were.
  const double blur = striker.radius ? 0.025 : 0;
  const double jitter =
      greater(blur * meeting.frame,
              jitterOf(std::array<std::span<const TrackPoint>, 4>{sides[0].marks, sides[1].marks,
                                                                  sides[2].marks, sides[3].marks},
                       shared));
  const bool isSteady = 10 * jitter < meeting.frame;
  for (Side& side : sides) {
    for (std::size_t i = 0; i < side.marks.size(); ++i) {
      const TrackPoint& first = side.marks[i - std::min<std::size_t>(i, 2)];
      const TrackPoint& last = side.marks[std::min(i + 2, side.marks.size() - 1)];
      side.timingShifts.push_back(&first == &last ? Vec2{}
                                                  : (last.position - first.position) *
                                                        (jitter / (last.time - first.time)));
    }
    // A marker that wobbles, or is rounded to pixels, errs alike in neighbouring frames. That shows
    // only between frames that are farther apart, and only where there are enough of them.
    const std::size_t lag = side.marks.size() / 12;
    side.noise =
        greater(shared, lag > 1 && isSteady ? quantileOf(roughnessOf(side.marks, lag), 0.4) : 0);
  }
  return sides;
}

}  // namespace locus
