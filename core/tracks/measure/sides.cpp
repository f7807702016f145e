#include "core/tracks/measure/sides.hpp"

#include <algorithm>
#include <span>

#include "core/math/quantile.hpp"
#include "core/tracks/measure/noise.hpp"
#include "core/tracks/measure/tuning.hpp"

namespace locus {

Sides sidesOf(const Track& striker, const Track& target, const Meeting& meeting) {
  Sides sides;
  std::vector<double> roughness;
  for (std::size_t i = 0; i < sides.size(); ++i) {
    const std::vector<TrackPoint>& all = (i < 2 ? striker : target).marks;
    const auto hit = std::ranges::lower_bound(all, meeting.state.time, {}, &TrackPoint::time);
    const auto most = static_cast<std::ptrdiff_t>(2 * tuning::mostMarks);
    std::vector<TrackPoint>& marks = sides[i].marks;
    if (i % 2 == 0) {
      marks.assign(std::reverse_iterator(hit),
                   std::reverse_iterator(hit - std::min(most, hit - all.begin())));
    } else {
      marks.assign(hit, hit + std::min(most, all.end() - hit));
    }
    const std::vector<double> own = roughnessOf(marks);
    roughness.insert(roughness.end(), own.begin(), own.end());
  }
  const double shared = greater(
      quantileOf(roughness, 0.5),
      (striker.radius ? tuning::videoWobble : tuning::usualWobble) * meeting.state.distance());
  const double jitter =
      jitterOf(std::array<std::span<const TrackPoint>, 4>{sides[0].marks, sides[1].marks,
                                                          sides[2].marks, sides[3].marks},
               shared);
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
    // Blur makes a fast ball's marks rougher than the others, and it is fastest near the hit.
    const std::span<const TrackPoint> near =
        std::span(side.marks).first(std::min(side.marks.size(), 3 * tuning::fewMarks));
    if (striker.radius && isSteady)
      side.noise = greater(side.noise, quantileOf(roughnessOf(near), 0.5));
  }
  return sides;
}

}  // namespace locus
