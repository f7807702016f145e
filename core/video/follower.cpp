#include "core/video/follower.hpp"

#include "core/base/parallel.hpp"
#include "core/physics/world/rigid/time_of_impact.hpp"
#include "core/video/outline.hpp"

namespace locus {
namespace {

/// Until a streak is fitted, the shutter is taken to be open for this fraction of a frame, but
/// for no more than these seconds.
constexpr double usualExposure = 0.4;
constexpr double longestExposure = 1.0 / 75;
/// A ball's appearance follows the light by this fraction in each frame in which it is sharp.
constexpr double learningRate = 0.25;
/// In radii. A flick sends a resting coin this far in one frame, and a ball that keeps its course
/// lies within the next of where it is expected.
constexpr double farthestStep = 8;
constexpr double usualMiss = 0.75;

bool isSharp(const ImageOfBall& mark) {
  return length(mark.streak) < mark.looks.radius / 4;
}

bool isSharp(const SeenDisc& disc) {
  return length(disc.stretch) < 0.125;
}

bool isMuchLarger(double radius, double other) {
  return radius > 1.4 * other;
}

/// Whether one is too far inside the other for them to be two balls.
bool coincide(const ImageOfBall& ball, Vec2 centre, double radius) {
  return squaredLength(ball.centre - centre) < square(0.6 * (ball.looks.radius + radius));
}

/// Balls make up most of the area of all that was seen. What is far smaller or larger is part of a
/// hand.
void dropOddSizes(std::vector<std::vector<SeenDisc>>& seen) {
  constexpr double mostRatio = 2.5;
  double area = 0;
  double sum = 0;
  for (const std::vector<SeenDisc>& discs : seen) {
    for (const SeenDisc& disc : discs) {
      area += square(disc.radius);
      sum += square(disc.radius) * std::log(disc.radius);
    }
  }
  for (std::vector<SeenDisc>& discs : seen)
    std::erase_if(discs, [&](const SeenDisc& disc) {
      return abs(std::log(disc.radius) - sum / area) > std::log(mostRatio);
    });
}

/// Once a ball is pocketed or picked up, something else of its colour is followed, which is not
/// round.
void trimEnds(std::vector<Sighting>& sightings) {
  for (int end = 0; end < 2; ++end) {
    const auto round =
        std::ranges::find_if(sightings, [](const Sighting& one) { return one.disc.roundness > 0; });
    sightings.erase(sightings.begin(), round - std::min<std::ptrdiff_t>(round - sightings.begin(),
                                                                        tracking::longestGap));
    std::reverse(sightings.begin(), sightings.end());
  }
}

}  // namespace

struct Follower::Expectation {
  Ball* ball = nullptr;
  ImageOfBall last;
  Vec2 step;           ///< Since it was last seen.
  double blurred = 0;  ///< The fraction of that which one exposure covers.
};

TableView Follower::viewOf(std::size_t frame, const Ball* without) const {
  TableView view{&frames_[frame], &background_->whole()};
  for (const Ball& ball : balls_) {
    if (const std::optional<ImageOfBall>& mark = ball.marks[frame]; mark && &ball != without)
      view.others.push_back(*mark);
  }
  return view;
}

std::optional<Follower::Expectation> Follower::expectationOf(Ball& ball, std::size_t frame,
                                                             Way way) const {
  std::vector<std::pair<std::size_t, ImageOfBall>> seen;  // The latest first.
  for (std::size_t back = 1; back <= tracking::longestGap && seen.size() < 2; ++back) {
    const std::size_t earlier = way == Way::Forwards ? frame - back : frame + back;
    if (earlier >= frames_.size()) break;
    if (const std::optional<ImageOfBall>& mark = ball.marks[earlier])
      seen.emplace_back(earlier, *mark);
  }
  if (seen.empty() || ball.marks[frame]) return std::nullopt;
  const auto& [at, last] = seen.front();
  const auto& [beforeAt, before] = seen.back();
  const double share = seen.size() < 2 ? 0
                                       : (frames_[frame].time - frames_[at].time) /
                                             (frames_[at].time - frames_[beforeAt].time);
  return Expectation{
      &ball, last, (last.centre - before.centre) * share,
      lesser(usualExposure / abs(static_cast<double>(frame) - static_cast<double>(at)),
             longestExposure / abs(frames_[frame].time - frames_[at].time))};
}

/// Lets balls that would meet push each other, so that two alike are not taken to have passed
/// through each other. This only decides which is which, and moves no mark.
void Follower::expectHits(std::vector<Expectation>& all) {
  constexpr double sharePassedOn = 0.9;
  for (Expectation& a : all) {
    for (Expectation& b : all) {
      if (&a >= &b) continue;
      const Motion relative{b.last.centre - a.last.centre, b.step - a.step};
      const double share = timeToBall(relative, {}, a.last.looks.radius + b.last.looks.radius, 1);
      if (!(share < 1)) continue;
      const Vec2 normal = unit(relative.position + relative.velocity * share);
      const Vec2 push = normal * (-sharePassedOn * dot(relative.velocity, normal) * (1 - share));
      a.step -= push;
      b.step += push;
    }
  }
}

/// Marks the ball, if it is within `range` radii of where it is expected.
bool Follower::find(const Expectation& expected, std::size_t frame, double range) {
  const TableView view = viewOf(frame);
  const double radius = expected.last.looks.radius;
  const Vec2 likeliest = expected.last.centre + expected.step;
  const auto handicap = [&](Vec2 place) {
    const auto holds = [&](const ImageOfBall& other) {
      return coincide(other, place, radius) && !isMuchLarger(other.looks.radius, radius);
    };
    if (std::ranges::any_of(view.others, holds)) return infinity;
    // It grows slowly, since a flick or a hit changes the course at once.
    return 0.03 * std::log1p(squaredLength(place - likeliest) / square(radius));
  };
  ImageOfBall mark{expected.last.looks, likeliest, expected.step * expected.blurred};
  if (!frames_[frame].shows(expected.last.centre + expected.step / 2)) return false;
  Match match = search(mark, view, range * radius, handicap);
  mark = {mark.looks, match.centre, (match.centre - expected.last.centre) * expected.blurred};
  if (range > usualMiss) match = search(mark, view, radius, handicap);
  if (match.quality < (range > usualMiss ? tracking::leastMatch : tracking::plainMatch) ||
      !frames_[frame].shows(match.centre))
    return false;
  mark.centre = match.centre;
  if (isSharp(mark))
    mark.looks = learnt(mark.looks, view, mark.centre, learningRate * match.quality);
  expected.ball->marks[frame] = mark;
  return true;
}

/// A gleam can change a coin's colours at once, but not its outline.
bool Follower::findOutline(const Expectation& expected, std::size_t frame) {
  const TableView view = viewOf(frame);
  const SeenDisc guess{expected.last.centre + expected.step, expected.last.looks.radius};
  const std::optional<SeenDisc> disc =
      fitOutline(guess, frames_[frame], background_->whole(), Shadows::Counted);
  if (!disc || disc->roundness < tracking::clearRoundness ||
      length(disc->centre - guess.centre) > guess.radius ||
      isMuchLarger(disc->radius, guess.radius) || isMuchLarger(guess.radius, disc->radius) ||
      std::ranges::any_of(view.others, [&](const ImageOfBall& other) {
        return coincide(other, disc->centre, guess.radius);
      }))
    return false;
  expected.ball->marks[frame] = {learnt(expected.last.looks, view, disc->centre, 2 * learningRate),
                                 disc->centre, expected.step * expected.blurred};
  return true;
}

void Follower::step(std::size_t frame, Way way) {
  std::vector<Expectation> all;
  for (Ball& ball : balls_) {
    if (const std::optional<Expectation> one = expectationOf(ball, frame, way)) all.push_back(*one);
  }
  expectHits(all);
  // Those that keep their course come first, and then the fastest, so that no other takes their
  // place.
  std::erase_if(all, [&](const Expectation& one) {
    return find(one, frame, usualMiss) || findOutline(one, frame);
  });
  std::ranges::stable_sort(all, std::greater(),
                           [](const Expectation& one) { return length(one.step); });
  for (const Expectation& one : all) find(one, frame, farthestStep);
}

void Follower::start(std::size_t frame, const SeenDisc& disc) {
  const TableView view = viewOf(frame);
  const auto holds = [&](const ImageOfBall& other) {
    const Segment streak{other.centre - other.streak, other.centre + other.streak};
    const Vec2 nearest = isSharp(other) ? other.centre : streak.nearestTo(disc.centre);
    return coincide({other.looks, nearest}, disc.centre, disc.radius) &&
           !isMuchLarger(disc.radius, other.looks.radius);
  };
  if (std::ranges::any_of(view.others, holds) || balls_.size() >= tracking::mostBlobs) return;
  // A much smaller thing in the same place was only a pattern on this ball, unless the user chose
  // it.
  std::erase_if(balls_, [&](const Ball& ball) {
    const std::optional<ImageOfBall>& mark = ball.marks[frame];
    return mark && length(mark->centre - disc.centre) < disc.radius &&
           ball.trace.sightings.empty() && !ball.isPointedAt;
  });
  balls_.emplace_back().marks.resize(frames_.size());
  balls_.back().marks[frame] = {learnt({disc.radius}, view, disc.centre, 1), disc.centre};
}

void Follower::follow(std::span<const AlignedFrame> frames, const Background& background,
                      std::span<const PointedPlace> pointed) {
  frames_ = frames;
  background_ = &background;
  for (Ball& ball : balls_) ball.marks.resize(frames.size());
  const std::size_t stride = 1 + frames.size() / tracking::searchedFrames;
  std::vector<std::vector<SeenDisc>> seen(frames.size());
  parallelJobs(frames.size(), defaultThreads(), [&](std::size_t frame) {
    if (frame % stride == 0) seen[frame] = locateBalls(frames[frame], background);
  });
  dropOddSizes(seen);
  for (const auto& [frame, place] : pointed) seen[frame].push_back(discUnder(place, frames[frame]));
  // A blurred image shows a ball's appearance poorly, so it serves only where no sharp one did.
  for (const bool takesBlurred : {false, true}) {
    for (std::size_t frame = 0; frame < frames.size(); ++frame) {
      step(frame, Way::Forwards);
      for (const SeenDisc& disc : seen[frame]) {
        if (takesBlurred || isSharp(disc)) start(frame, disc);
      }
      for (const PointedPlace& touch : pointed) {
        for (Ball& ball : balls_) {
          const std::optional<ImageOfBall>& mark = ball.marks[frame];
          ball.isPointedAt |=
              touch.frame == frame && mark && coincide(*mark, touch.place, mark->looks.radius);
        }
      }
    }
    for (std::size_t frame = frames.size(); frame-- > 0;) step(frame, Way::Backwards);
  }
}

SeenDisc Follower::refined(Ball& ball, std::size_t frame) {
  ImageOfBall& mark = ball.marks[frame].value();
  const TableView view = viewOf(frame, &ball);
  const std::size_t before = frame > 0 && ball.marks[frame - 1] ? frame - 1 : frame;
  const std::size_t after = frame + 1 < frames_.size() && ball.marks[frame + 1] ? frame + 1 : frame;
  const Vec2 step = (ball.marks[after].value().centre - ball.marks[before].value().centre) /
                    static_cast<double>(std::max<std::size_t>(after - before, 1));
  const ImageOfBall rough = mark;
  double best = -infinity;
  for (const double exposure : {usualExposure, 0.1, 0.9}) {
    const Match match = refine({rough.looks, rough.centre, step * exposure}, view);
    if (match.quality > best) mark = {rough.looks, match.centre, step * exposure};
    best = greater(best, match.quality);
    if (length(step) < rough.looks.radius / 2) break;
  }
  SeenDisc disc{mark.centre, mark.looks.radius};
  for (const Shadows shadows : {Shadows::Discounted, Shadows::Counted}) {
    const std::optional<SeenDisc> outline =
        fitOutline(disc, frames_[frame], background_->whole(), shadows);
    if (!outline || outline->roundness < tracking::ballRoundness ||
        length(outline->centre - disc.centre) > disc.radius / 4)
      continue;
    // An outline with the shadow in it shows neither the ball's centre nor its shape.
    if (shadows == Shadows::Counted) return {disc.centre, disc.radius, {}, tracking::ballRoundness};
    if (outline->roundness > tracking::clearRoundness) {
      ball.offsets += (outline->centre - disc.centre) / disc.radius;
      ++ball.clearMarks;
      // The outline and the match err in different ways, so their mean is better than either.
      disc.centre = (disc.centre + outline->centre) / 2;
    }
    return {disc.centre, outline->radius, outline->stretch, outline->roundness};
  }
  return disc;
}

void Follower::record(Ball& ball, std::size_t frame, const Homography& toSteady) {
  const std::optional<ImageOfBall>& mark = ball.marks[frame];
  if (!mark) return;
  const SeenDisc disc = refined(ball, frame);
  ball.trace.sightings.push_back({frames_[frame].time, disc.mapped(toSteady)});
  for (const ImageOfBall& other : viewOf(frame, &ball).others) {
    const bool isAlike =
        (other.looks.rings[2] - mark->looks.rings[2]).size() < tracking::leastContrast;
    if (isAlike && length(other.centre - disc.centre) < 0.8 * (other.looks.radius + disc.radius))
      ball.trace.doubts.push_back(frames_[frame].time);
  }
}

void Follower::settle(std::size_t count, const Homography& toSteady) {
  for (std::size_t frame = 0; frame < count; ++frame) {
    for (Ball& ball : balls_) {
      record(ball, frame, toSteady);
    }
  }
  for (Ball& ball : balls_) {
    ball.marks.erase(ball.marks.begin(), ball.marks.begin() + static_cast<std::ptrdiff_t>(count));
    for (std::optional<ImageOfBall>& mark : ball.marks) {
      if (mark) mark->centre = frames_[count].pose(mark->centre);
    }
  }
  std::erase_if(balls_, [&](Ball& ball) {
    if (std::ranges::any_of(ball.marks, [](const auto& mark) { return mark.has_value(); }))
      return false;
    if (!ball.isPointedAt) trimEnds(ball.trace.sightings);
    Rect extent = Rect::empty();
    for (const Sighting& sighting : ball.trace.sightings) extent.include(sighting.disc.centre);
    if (ball.trace.sightings.size() < tracking::leastFrames ||
        length(extent.size()) < ball.trace.typicalRadius())
      return true;
    for (Sighting& sighting : ended_.emplace_back(ball.trace).sightings)
      sighting.disc.centre +=
          ball.offsets * (sighting.disc.radius / (ball.clearMarks + 1) /
                          (sighting.disc.roundness > tracking::clearRoundness ? 2 : 1));
    return true;
  });
}

std::vector<SeenDisc> Follower::movingDiscs() const {
  std::vector<SeenDisc> discs;
  for (const Ball& ball : balls_) {
    for (const std::optional<ImageOfBall>& mark : ball.marks) {
      if (mark && length(mark->streak) > mark->looks.radius / 50)
        discs.push_back({mark->centre, mark->looks.radius});
    }
  }
  return discs;
}

}  // namespace locus
