#include "core/tracks/measure/collision.hpp"

#include <algorithm>
#include <array>
#include <numbers>
#include <tuple>

#include <boost/math/distributions/students_t.hpp>

#include "core/tracks/measure/after_hit.hpp"
#include "core/tracks/measure/approaches.hpp"
#include "core/tracks/measure/noise.hpp"
#include "core/tracks/measure/one_line.hpp"
#include "core/tracks/measure/polynomial.hpp"
#include "core/tracks/measure/tuning.hpp"

namespace locus::fit {
namespace {

/// The marks from time `edge` onwards, or backwards if `direction` is negative, nearest first.
std::vector<TrackPoint> marksFrom(const Track& track, double edge, double direction,
                                  double window) {
  std::vector<TrackPoint> side;
  const auto take = [&](auto mark, const auto& end) {
    for (; mark != end && side.size() < mostMarks; ++mark) {
      if (side.size() >= usualMarks && abs(mark->time - edge) > window) break;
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

/// Fits one side of a hit. A moving puck is often tracked less well than a resting one, so a side
/// with enough marks uses its own noise where that is larger.
FittedSegment fitSide(std::span<const TrackPoint> side, double noise) {
  return fitSegment(side,
                    greater(noise, side.size() >= leastMarksForNoise ? estimateNoise(side) : 0));
}

/// The same after the hit, where the puck may ring.
FittedSegment fitAfter(std::span<const TrackPoint> side, const Approach& approach) {
  const double noise = approach.noise;
  const FittedSegment segment = fitSide(side, noise);
  if (segment.markCount >= usualMarks || side.size() < 2 * usualMarks) return segment;
  const double scatter =
      sqrt(fitCubic(side.first(2 * usualMarks)).residualSumOfSquares / (2 * usualMarks));
  return scatter > noise && scatter < mostRinging * approach.distance ? fitSegment(side, scatter)
                                                                      : segment;
}

/// The variance factor of the difference between a puck's positions as fitted before and after.
double mismatchVarianceFactor(const Puck& puck) {
  return puck.before.positionVarianceFactor + puck.after.positionVarianceFactor;
}

/// Refines the guess `time` by Gauss-Newton steps, to minimise the weighted squared distances
/// between each puck's paths before and after. There is no answer if neither velocity changes.
std::optional<double> meetingTime(const std::array<Puck, 2>& pucks, double time) {
  for (int iteration = 0; iteration < hitTimeIterations; ++iteration) {
    double gradient = 0;
    double hessian = 0;
    for (const Puck& puck : pucks) {
      const Motion before = puck.before.at(time);
      const Motion after = puck.after.at(time);
      const double weight = 1 / mismatchVarianceFactor(puck);
      gradient += weight * dot(after.position - before.position, after.velocity - before.velocity);
      hessian += weight * squaredLength(after.velocity - before.velocity);
    }
    if (!(hessian > 0)) return std::nullopt;
    time -= gradient / hessian;
  }
  if (!std::isfinite(time)) return std::nullopt;
  return time;
}

/// Sets a puck's position and velocities at the hit. The position is the inverse-variance weighted
/// mean of the two fits. In a soft contact they differ by more than noise, and it is their
/// midpoint.
void evaluateAtHit(Puck& puck, double time, double noise) {
  const Motion before = puck.before.at(time);
  const Motion after = puck.after.at(time);
  const Vec2 mismatch = after.position - before.position;
  const double factor = mismatchVarianceFactor(puck);
  const bool agree = length(mismatch) < positionAgreementSigmas * noise * sqrt(factor);
  puck.position =
      before.position + mismatch * (agree ? puck.before.positionVarianceFactor / factor : 0.5);
  puck.incoming = before.velocity;
  puck.outgoing = after.velocity;
}

/// Fits both pucks before and after `interval`, and finds where those paths meet.
std::optional<Collision> fitAround(const std::array<const Track*, 2>& tracks,
                                   const Approach& approach, Interval interval) {
  std::array<Puck, 2> pucks;
  for (std::size_t i = 0; i < pucks.size(); ++i) {
    const std::vector<TrackPoint> before =
        marksFrom(*tracks.at(i), interval.start, -1, approach.window);
    const std::vector<TrackPoint> after =
        marksFrom(*tracks.at(i), interval.end, 1, approach.window);
    if (before.empty() || after.size() < 2) return std::nullopt;
    pucks.at(i) = {
        .track = i, .before = fitSide(before, approach.noise), .after = fitAfter(after, approach)};
  }
  const std::optional<double> time = meetingTime(pucks, (interval.start + interval.end) / 2);
  if (!time) return std::nullopt;
  for (Puck& puck : pucks) evaluateAtHit(puck, *time, approach.noise);
  if (length(pucks[1].incoming) > length(pucks[0].incoming)) std::swap(pucks[0], pucks[1]);
  return Collision{.time = *time,
                   .striker = pucks[0],
                   .target = pucks[1],
                   .duration = interval.end - interval.start};
}

/// The variance of one coordinate of a mark, estimated from the residuals of all four segments.
struct PooledVariance {
  double variance = 0;
  double degreesOfFreedom = 0;
};

PooledVariance poolResiduals(const Collision& hit, double noise) {
  double sumOfSquares = 0;
  double degreesOfFreedom = 0;
  for (const Puck* puck : {&hit.striker, &hit.target}) {
    sumOfSquares += puck->before.residualSumOfSquares + puck->after.residualSumOfSquares;
    degreesOfFreedom += puck->before.degreesOfFreedom + puck->after.degreesOfFreedom;
  }
  return {degreesOfFreedom > 0 ? sumOfSquares / degreesOfFreedom : square(noise), degreesOfFreedom};
}

/// The standard error of a segment's velocity. Its residual variance is shrunk towards the pooled
/// one, and Student's t makes two standard errors cover 95% even when there are few residuals.
Vec2 velocityError(const FittedSegment& segment, PooledVariance pooled) {
  const boost::math::students_t student(greater(pooled.degreesOfFreedom, leastDegreesOfFreedom));
  const double widening = quantile(student, twoSigmaProbability) / 2;
  const double variance =
      (segment.residualSumOfSquares + pooledDegreesOfFreedom * pooled.variance) /
      (segment.degreesOfFreedom + pooledDegreesOfFreedom);
  const Vec2 factor = segment.velocityVarianceFactor;
  return Vec2{sqrt(variance * factor.x), sqrt(variance * factor.y)} * widening;
}

/// The standard error in the direction of the line of centres. It comes from the errors in the
/// positions, and from how far the pucks slide past each other within the error in the time.
Angle normalError(const Collision& hit, double variance) {
  double positionFactor = 0;
  double timePrecision = 0;
  for (const Puck* puck : {&hit.striker, &hit.target}) {
    const double factor = mismatchVarianceFactor(*puck);
    positionFactor +=
        puck->before.positionVarianceFactor * puck->after.positionVarianceFactor / factor;
    timePrecision += squaredLength(puck->outgoing - puck->incoming) / factor;
  }
  const double sliding = cross(hit.normal(), hit.striker.incoming - hit.target.incoming);
  return Angle::fromRadians(sqrt(variance * (positionFactor + square(sliding) / timePrecision)) /
                            hit.distance());
}

void estimateErrors(Collision& hit, double noise) {
  const PooledVariance pooled = poolResiduals(hit, noise);
  for (Puck* puck : {&hit.striker, &hit.target}) {
    puck->incomingError = velocityError(puck->before, pooled);
    puck->outgoingError = velocityError(puck->after, pooled);
  }
  hit.normalError = normalError(hit, pooled.variance);
}

/// Whether the pucks were closing, and each was pushed significantly away from the other.
bool isCollision(const Collision& hit) {
  const Vec2 closing = hit.striker.incoming - hit.target.incoming;
  const auto changed = [&](const Puck& puck, double direction) {
    const double change = direction * dot(puck.outgoing - puck.incoming, hit.normal());
    return change > velocityChangeSigmas * length(puck.incomingError + puck.outgoingError) /
                        std::numbers::sqrt2 &&
           change > leastVelocityChange * length(closing);
  };
  return dot(closing, hit.normal()) > 0 && changed(hit.striker, -1) && changed(hit.target, 1);
}

/// How far `time` lies outside `interval`, in lengths of the interval.
double extrapolation(double time, Interval interval) {
  return greater(0.0, greater(interval.start - time, time - interval.end)) /
         (interval.end - interval.start);
}

/// Ranks the fits of one approach. Extrapolation, short segments and outliers are all signs that
/// the hit was not in `interval`.
double penaltyOf(const Collision& hit, Interval interval) {
  const auto marks =
      static_cast<double>(std::min(hit.striker.before.markCount, hit.striker.after.markCount) +
                          std::min(hit.target.before.markCount, hit.target.after.markCount));
  double penalty = extrapolation(hit.time, interval) + shortSegmentPenalty / marks;
  for (const Puck* puck : {&hit.striker, &hit.target}) {
    penalty += (puck->before.outlierTime ? outlierPenalty : 0) +
               (puck->after.outlierTime ? outlierPenalty : 0);
  }
  return penalty;
}

struct Candidate {
  Collision hit;
  Interval interval;
};

std::optional<Candidate> tryInterval(const std::array<const Track*, 2>& tracks,
                                     const Approach& approach, Interval interval) {
  std::optional<Collision> hit = fitAround(tracks, approach, interval);
  if (!hit) return std::nullopt;
  estimateErrors(*hit, approach.noise);
  if (extrapolation(hit->time, interval) >= mostExtrapolation || !isCollision(*hit))
    return std::nullopt;
  return Candidate{*hit, interval};
}

/// A target that was marked only once before the hit says nothing of the contact, so its side is
/// left out.
double shortestSegment(const Collision& hit) {
  return static_cast<double>(std::min(
      {hit.striker.before.markCount, hit.striker.after.markCount, hit.target.after.markCount}));
}

/// Spring rims and magnets push for many frames. This finds the narrowest interval outside which
/// the paths are smooth for long, and then takes the next wider, to be clear of the contact's faint
/// edges.
std::optional<Candidate> widened(const std::array<const Track*, 2>& tracks,
                                 const Approach& approach, const std::optional<Candidate>& narrow) {
  const double marks = narrow ? shortestSegment(narrow->hit) : 0;
  const double offered = lesser(approach.window / approach.frame, static_cast<double>(mostMarks));
  if (marks * longerSegments * longerSegments > offered) return narrow;
  std::vector<Candidate> wider;
  double longest = 0;
  double half = 2 * approach.frame;
  while (half < widestInterval * approach.window) {
    if (const auto found =
            tryInterval(tracks, approach, {approach.closest - half, approach.closest + half}))
      longest = greater(longest, shortestSegment(wider.emplace_back(*found).hit));
    half *= wideningFactor;
  }
  if (longest < longerSegments * marks || longest < leastMarksForNoise) return narrow;
  const auto isLong = [&](const Candidate& one) {
    return shortestSegment(one.hit) * longerSegments > longest;
  };
  // The edges of a contact pass for outliers, in both pucks at once.
  const auto cutsContact = [&](const Candidate& one) {
    const auto& [striker, target] = std::tie(one.hit.striker, one.hit.target);
    return (striker.before.outlierTime && target.before.outlierTime) ||
           (striker.after.outlierTime && target.after.outlierTime);
  };
  auto first = std::ranges::find_if(
      wider, [&](const Candidate& one) { return isLong(one) && !cutsContact(one); });
  if (first == wider.end()) first = std::ranges::find_if(wider, isLong);
  return first + 1 != wider.end() && isLong(first[1]) ? first[1] : *first;
}

/// Fits straight lines to the nearer half of each outgoing segment, and returns the change in the
/// separation if noise does not explain it.
Angle sensitivityOf(const std::array<const Track*, 2>& tracks, const Collision& hit) {
  std::vector<Vec2> velocities;
  double variance = 0;
  for (const Puck* puck : {&hit.striker, &hit.target}) {
    const FittedSegment& whole = puck->after;
    if (whole.markCount < 2 * cubicTerms) return {};
    std::vector<TrackPoint> marks =
        marksFrom(*tracks.at(puck->track), whole.nearTime, 1, whole.farTime - whole.nearTime);
    std::erase_if(marks, [&](const TrackPoint& mark) { return mark.time == whole.outlierTime; });
    marks.resize(std::min(marks.size(), whole.markCount / 2));
    const Term slope = fitCubic(marks).linear;
    velocities.push_back(slope.coefficient * slope.firstDerivative);
    variance +=
        whole.residualSumOfSquares / whole.degreesOfFreedom / squaredLength(slope.coefficient);
  }
  const Angle change = apart(angleBetween(velocities[0], velocities[1]),
                             angleBetween(hit.striker.outgoing, hit.target.outgoing));
  return change.radians() > warningSigmas * sqrt(variance) ? change : Angle{};
}

/// Tries each interval of an approach, and keeps the collision with the lowest penalty.
std::optional<Collision> fitApproach(const std::array<const Track*, 2>& tracks,
                                     const Approach& approach) {
  std::optional<Candidate> best;
  for (const Interval interval : approach.intervals) {
    const std::optional<Candidate> found = tryInterval(tracks, approach, interval);
    if (found && (!best || penaltyOf(found->hit, interval) < penaltyOf(best->hit, best->interval)))
      best = found;
  }
  best = widened(tracks, approach, best);
  if (!best) return std::nullopt;
  Collision& hit = best->hit;
  hit.sensitivity = sensitivityOf(tracks, hit);
  const Vec2 closing = hit.striker.incoming - hit.target.incoming;
  if (approach.distance - hit.distance() >
      longContactRounding * hit.distance() + length(closing) * approach.frame / 2)
    hit.meanNormal = unit(closing - (hit.striker.outgoing - hit.target.outgoing));
  hit.stuck = stayTogether(*tracks[0], *tracks[1], hit, approach.window);
  if (hit.stuck) hit.meanNormal.reset();
  hit.alongOneLine =
      isAlongOneLine(*tracks.at(hit.striker.track), *tracks.at(hit.target.track), hit);
  for (Puck* puck : {&hit.striker, &hit.target}) {
    puck->spinBefore = spinDuring(*tracks.at(puck->track), puck->before);
    puck->spinAfter = spinDuring(*tracks.at(puck->track), puck->after);
  }
  return hit;
}

}  // namespace
}  // namespace locus::fit

namespace locus {

std::optional<Collision> findCollision(const Track& first, const Track& second) {
  for (const fit::Approach& approach : fit::closeApproaches(first, second)) {
    if (const std::optional<Collision> hit = fit::fitApproach({&first, &second}, approach))
      return hit;
  }
  return std::nullopt;
}

}  // namespace locus
