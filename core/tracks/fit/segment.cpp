#include "core/tracks/fit/segment.hpp"

#include <algorithm>

namespace locus {
namespace {

/// Least squares through polynomials that are orthonormal over the marks' times (Forsythe, 1957).
/// Each coefficient is then independent of the others and has the marks' own noise, so it can be
/// judged, kept or dropped alone.
class Expansion {
public:
  struct Term {
    Vec2 coefficient;
    std::array<double, 3> atStart{};  ///< The polynomial and two derivatives at the first mark.
  };

  explicit Expansion(std::span<const TrackPoint> marks) {
    const std::size_t count = marks.size();
    std::vector<double> previous(count, 0);
    std::vector<double> current(count, 1 / std::sqrt(static_cast<double>(count)));
    std::array<double, 3> before{};
    std::array<double, 3> now{current[0], 0, 0};
    double norm = 0;
    for (const TrackPoint& mark : marks) rest += squaredLength(mark.position - marks[0].position);
    for (std::size_t degree = 0; degree < std::min(terms.size(), count); ++degree) {
      Term& term = terms.at(degree);
      term.atStart = now;
      double centre = 0;
      for (std::size_t i = 0; i < count; ++i) {
        term.coefficient += (marks[i].position - marks[0].position) * current[i];
        centre += (marks[i].time - marks[0].time) * square(current[i]);
      }
      rest = greater(rest - squaredLength(term.coefficient), 0.0);

      double squares = 0;
      for (std::size_t i = 0; i < count; ++i) {
        previous[i] = (marks[i].time - marks[0].time - centre) * current[i] - norm * previous[i];
        squares += square(previous[i]);
      }
      before = {-centre * now[0] - norm * before[0], now[0] - centre * now[1] - norm * before[1],
                2 * now[1] - centre * now[2] - norm * before[2]};
      norm = std::sqrt(squares);
      if (norm == 0) break;
      for (double& value : previous) value /= norm;
      for (double& value : before) value /= norm;
      std::swap(previous, current);
      std::swap(before, now);
    }
  }

  std::array<Term, 4> terms{};
  double rest = 0;  ///< The squared residuals beyond the cubic.
};

/// Whether steady acceleration explains the marks. Each bound is passed by noise alone about once
/// in a thousand.
bool isSmooth(std::span<const TrackPoint> marks, double noise) {
  const Expansion fit(marks);
  const double variance = square(noise);
  if (marks.size() == 3) return squaredLength(fit.terms[2].coefficient) < 16 * variance;
  const auto freedom = static_cast<double>(2 * (marks.size() - 4));
  return squaredLength(fit.terms[3].coefficient) < 16 * variance &&
         fit.rest <= variance * (1.5 * freedom + 5 * std::sqrt(2 * freedom) + 4);
}

bool isStraight(std::span<const TrackPoint> marks, double noise) {
  return length(Expansion(marks).terms[2].coefficient) < 3.5 * noise;
}

/// The longest smooth run: noise can spoil a short one, but a wall or a launch spoils all longer
/// ones.
std::size_t smoothCount(std::span<const TrackPoint> marks, double noise) {
  std::size_t count = marks.size();
  while (count > 2 && !isSmooth(marks.first(count), noise)) count -= 1 + count / 16;
  // What spoils a fit begins a little before it shows.
  if (count < marks.size()) count -= count / 5;
  // Among a few marks, a kink in the last one passes for a curve.
  if (count > 3 && count < 10 && !isStraight(marks.first(count), noise) &&
      isStraight(marks.first(count - 1), noise)) {
    --count;
  }
  return count;
}

/// The mark whose removal makes a short smooth run a good deal longer: a slip of the hand, or a
/// repeated frame.
std::optional<std::size_t> strayMark(std::span<const TrackPoint> marks, double noise) {
  marks = marks.first(std::min<std::size_t>(marks.size(), 30));
  const std::size_t asIs = smoothCount(marks, noise);
  std::size_t longest = asIs + 3 + asIs / 3;
  double leastRest = infinity;
  std::optional<std::size_t> stray;
  for (std::size_t i = 0; i < std::min(marks.size(), asIs + asIs / 4 + 3) && longest < marks.size();
       ++i) {
    std::vector<TrackPoint> others(marks.begin(), marks.end());
    others.erase(others.begin() + static_cast<std::ptrdiff_t>(i));
    const std::size_t count = smoothCount(others, noise);
    const double rest = Expansion(std::span(others).first(count)).rest;
    if (count < longest || (count == longest && rest >= leastRest)) continue;
    longest = count;
    leastRest = rest;
    stray = i;
  }
  return stray;
}

}  // namespace

double noiseOf(std::span<const TrackPoint> marks) {
  std::vector<double> sizes;
  for (std::size_t i = 3; i < marks.size(); ++i) {
    // The divided difference, scaled so that it has the noise of one mark, whatever the spacing.
    Vec2 sum;
    double squares = 0;
    for (std::size_t j = i - 3; j <= i; ++j) {
      double weight = 1;
      for (std::size_t k = i - 3; k <= i; ++k) {
        if (k != j) weight *= (marks[i].time - marks[i - 3].time) / (marks[j].time - marks[k].time);
      }
      sum += (marks[j].position - marks[i].position) * weight;
      squares += square(weight);
    }
    if (const double size = length(sum) / std::sqrt(squares); std::isfinite(size))
      sizes.push_back(size);
  }
  if (sizes.empty()) return 0;
  const auto middle = sizes.begin() + (std::ssize(sizes) - 1) / 2;
  std::ranges::nth_element(sizes, middle);
  return *middle / 1.1774;  // The median of Rayleigh's distribution.
}

FittedSegment fitSegment(std::span<const TrackPoint> marks, double noise) {
  std::vector<TrackPoint> sound(marks.begin(), marks.end());
  std::optional<double> strayTime;
  if (const std::optional<std::size_t> stray = strayMark(marks, noise)) {
    strayTime = marks[*stray].time;
    sound.erase(sound.begin() + static_cast<std::ptrdiff_t>(*stray));
  }
  marks = std::span(sound).first(smoothCount(sound, noise));
  const Expansion fit(marks);
  FittedSegment segment{.anchor = marks.front().time,
                        .motion = {marks.front().position, {}},
                        .farEnd = marks.back().time,
                        .count = marks.size(),
                        .stray = strayTime};

  // Friction and pushing act along the path, so less is asked of a bend there than across it. A
  // fitted bend makes the velocity four times as uncertain.
  const Vec2 along = unit(fit.terms[1].coefficient);
  const Vec2 across = perpendicular(along);
  std::array<Expansion::Term, 3> kept{fit.terms[0], fit.terms[1], fit.terms[2]};
  const Vec2 bend = kept[2].coefficient;
  const bool speedsUp = marks.size() > 3 && abs(dot(bend, along)) > 2.5 * noise;
  const bool curves = marks.size() > 3 && abs(dot(bend, across)) > 3.5 * noise;
  kept[2].coefficient =
      along * (speedsUp ? dot(bend, along) : 0) + across * (curves ? dot(bend, across) : 0);

  // Likewise a puck is taken to rest unless the marks show otherwise, which fixes its place twice
  // as well.
  const bool moves = speedsUp || curves || length(kept[1].coefficient) > 2.5 * noise;
  if (!moves) kept[1].coefficient = {};
  segment.placeSpread = square(kept[0].atStart[0]) + (moves ? square(kept[1].atStart[0]) : 0) +
                        (speedsUp ? square(kept[2].atStart[0]) : 0);

  for (const Expansion::Term& term : kept) {
    segment.motion.position += term.coefficient * term.atStart[0];
    segment.motion.velocity += term.coefficient * term.atStart[1];
    segment.acceleration += term.coefficient * term.atStart[2];
  }
  const double straight = square(kept[1].atStart[1]);
  const double bent = square(kept[2].atStart[1]);
  // A straight path's direction is known as well as its mean speed allows, not its speed at the
  // hit.
  const double mean = squaredLength(kept[1].coefficient) * straight;
  const double slowing = mean > 0 ? squaredLength(segment.motion.velocity) / mean : 1;
  segment.spread = {straight + (speedsUp ? bent : 0),
                    curves ? straight + bent : straight * slowing};
  for (const TrackPoint& mark : marks) {
    segment.squaredResiduals += squaredLength(mark.position - segment.at(mark.time).position);
  }
  segment.freedom = static_cast<double>(2 * marks.size()) - (moves ? 4 : 2) - (speedsUp ? 1 : 0) -
                    (curves ? 1 : 0);
  return segment;
}

}  // namespace locus
