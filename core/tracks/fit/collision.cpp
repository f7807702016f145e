#include "core/tracks/fit/collision.hpp"

#include <algorithm>

#include <boost/math/distributions/students_t.hpp>

#include "core/tracks/fit/approaches.hpp"

namespace locus {
namespace {

/// A stretch is at most this many frames, or if longer the time to close two contact distances.
constexpr std::size_t usualFrames = 25;
constexpr std::size_t mostFrames = 3000;

/// The marks on one side of `edge`, nearest first.
std::vector<TrackPoint> marksFrom(const Track& track, double edge, double direction, double span) {
  std::vector<TrackPoint> side;
  const auto take = [&](auto mark, const auto& end) {
    for (; mark != end && side.size() < mostFrames; ++mark) {
      if (side.size() >= usualFrames && abs(mark->time - edge) > span) break;
      side.push_back(*mark);
    }
  };
  const std::vector<TrackPoint>& marks = track.marks;
  if (direction > 0) {
    take(std::ranges::lower_bound(marks, edge, {}, &TrackPoint::time), marks.end());
  } else {
    take(std::reverse_iterator(std::ranges::upper_bound(marks, edge, {}, &TrackPoint::time)),
         marks.rend());
  }
  return side;
}

/// Fits both pucks up to `last` and from `next`, and finds where those paths meet.
std::optional<Collision> fitAround(const std::array<const Track*, 2>& tracks,
                                   const Approach& approach, double last, double next) {
  std::array<Puck, 2> pucks;
  for (std::size_t i = 0; i < pucks.size(); ++i) {
    const std::vector<TrackPoint> before = marksFrom(*tracks.at(i), last, -1, approach.span);
    const std::vector<TrackPoint> after = marksFrom(*tracks.at(i), next, 1, approach.span);
    if (before.empty() || after.size() < 2) return std::nullopt;
    // A moving puck is often tracked less well than a resting one. A short side says too little.
    const auto fit = [&](const std::vector<TrackPoint>& side) {
      return fitSegment(side, greater(approach.noise, side.size() >= 20 ? noiseOf(side) : 0));
    };
    pucks.at(i) = {.track = i, .before = fit(before), .after = fit(after)};
  }

  double time = (last + next) / 2;
  for (int pass = 0; pass < 3; ++pass) {
    double gap = 0;
    double rate = 0;
    for (Puck& puck : pucks) {
      const Motion before = puck.before.at(time);
      const Motion after = puck.after.at(time);
      const double weight = 1 / (puck.before.placeSpread + puck.after.placeSpread);
      gap += weight * dot(after.position - before.position, after.velocity - before.velocity);
      rate += weight * squaredLength(after.velocity - before.velocity);
    }
    if (!(rate > 0)) return std::nullopt;
    time -= gap / rate;
  }
  if (!std::isfinite(time)) return std::nullopt;
  for (Puck& puck : pucks) {
    // The better fit counts for more, unless the two differ by more than noise: through a soft
    // contact they do, and the line of centres is then half way between.
    const Vec2 gap = puck.after.at(time).position - puck.before.at(time).position;
    const double spread = puck.before.placeSpread + puck.after.placeSpread;
    const bool agree = length(gap) < 4 * approach.noise * sqrt(spread);
    puck.position =
        puck.before.at(time).position + gap * (agree ? puck.before.placeSpread / spread : 0.5);
    puck.incoming = puck.before.at(time).velocity;
    puck.outgoing = puck.after.at(time).velocity;
  }
  if (length(pucks[1].incoming) > length(pucks[0].incoming)) std::swap(pucks[0], pucks[1]);
  return Collision{time, pucks[0], pucks[1]};
}

/// Each stretch's noise comes from its own residuals, steadied by those of all four. Student's
/// factor makes two standard errors cover 95% even when the residuals are few.
void estimateErrors(Collision& hit, double noise) {
  constexpr double borrowed = 12;  // Degrees of freedom.
  double squares = 0;
  double freedom = 0;
  for (const Puck* puck : {&hit.striker, &hit.target}) {
    squares += puck->before.squaredResiduals + puck->after.squaredResiduals;
    freedom += puck->before.freedom + puck->after.freedom;
  }
  const double pooled = freedom > 0 ? squares / freedom : square(noise);
  const double student = quantile(boost::math::students_t(greater(freedom, 2.0)), 0.97725) / 2;
  const auto errorOf = [&](const FittedSegment& segment) {
    const double variance =
        (segment.squaredResiduals + borrowed * pooled) / (segment.freedom + borrowed);
    return Vec2{sqrt(variance * segment.spread.x), sqrt(variance * segment.spread.y)} * student;
  };
  double placeSpread = 0;
  double timeWeight = 0;
  for (Puck* puck : {&hit.striker, &hit.target}) {
    puck->incomingError = errorOf(puck->before);
    puck->outgoingError = errorOf(puck->after);
    const double spread = puck->before.placeSpread + puck->after.placeSpread;
    placeSpread += puck->before.placeSpread * puck->after.placeSpread / spread;
    timeWeight += squaredLength(puck->outgoing - puck->incoming) / spread;
  }
  // The pucks slide past each other while the moment of contact is in doubt.
  const double sliding = cross(hit.normal(), hit.striker.incoming - hit.target.incoming);
  hit.normalError = Angle::fromRadians(sqrt(pooled * (placeSpread + square(sliding) / timeWeight)) /
                                       hit.distance());
}

bool isCollision(const Collision& hit) {
  const Vec2 closing = hit.striker.incoming - hit.target.incoming;
  const auto changed = [&](const Puck& puck, double direction) {
    const double change = direction * dot(puck.outgoing - puck.incoming, hit.normal());
    return change > 4 * length(puck.incomingError + puck.outgoingError) / std::numbers::sqrt2 &&
           change > 0.003 * length(closing);
  };
  return dot(closing, hit.normal()) > 0 && changed(hit.striker, -1) && changed(hit.target, 1);
}

/// Tries each gap between frames near the approach, and keeps the fit whose paths meet in its own
/// gap or, failing that, nearest to it.
std::optional<Collision> fitApproach(const std::array<const Track*, 2>& tracks,
                                     const Approach& approach) {
  std::optional<Collision> best;
  double bestMiss = infinity;
  for (const auto& [last, next] : approach.gaps) {
    std::optional<Collision> hit = fitAround(tracks, approach, last, next);
    if (!hit) continue;
    estimateErrors(*hit, approach.noise);
    const double miss = greater(0.0, greater(last - hit->time, hit->time - next)) / (next - last);
    const auto frames =
        static_cast<double>(std::min(hit->striker.before.count, hit->striker.after.count) +
                            std::min(hit->target.before.count, hit->target.after.count));
    // A gap on the wrong side of the hit leaves a kink in a stretch, which then comes out short or
    // with a stray.
    double score = miss + 2 / frames;
    for (const Puck* puck : {&hit->striker, &hit->target}) {
      score += (puck->before.stray ? 0.05 : 0) + (puck->after.stray ? 0.05 : 0);
    }
    if (miss < 2 && score < bestMiss && isCollision(*hit)) {
      best = hit;
      bestMiss = score;
    }
  }
  return best;
}

}  // namespace

std::optional<Collision> findCollision(const Track& first, const Track& second) {
  for (const Approach& approach : closeApproaches(first, second)) {
    if (const std::optional<Collision> hit = fitApproach({&first, &second}, approach)) return hit;
  }
  return std::nullopt;
}

}  // namespace locus
