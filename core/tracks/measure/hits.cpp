#include "core/tracks/measure/hits.hpp"

#include <memory>

#include "core/base/language.hpp"
#include "core/base/limits.hpp"
#include "core/base/ranges.hpp"
#include "core/physics/world/rigid/time_of_impact.hpp"
#include "core/tracks/measure/path_fit.hpp"
#include "core/tracks/measure/tuning.hpp"

namespace locus {
namespace {

/// One reading of the marks around a meeting.
struct Candidate {
  std::shared_ptr<const Sides> sides;
  PathFit fit;
  double contact = 0;  ///< The time that is left out on each side of the hit.
  std::optional<double> lostFrame = {};

  double cost = 0;
};

/// The marks on the far side of a lost frame are a frame farther from the hit than the clock says.
Sides withLostFrame(Sides sides, double lost, const Meeting& meeting) {
  const double way = lost < meeting.state.time ? -1 : 1;
  for (Side& side : sides) {
    for (TrackPoint& mark : side.marks)
      mark.time += (mark.time - lost) * way > 0 ? way * meeting.frame : 0;
  }
  return sides;
}

/// The times between two frames at which one may be missing: beside the hit, and wherever a ball
/// takes a step as long as the two steps next to it.
std::vector<double> possibleLosses(const Sides& sides, const Meeting& meeting, bool besideHit) {
  std::vector<double> times;
  for (const std::size_t side : {0U, 3U}) {
    const auto& [marks, noise, timingShifts] = sides.at(side);
    const auto step = [&, &all = marks](std::size_t i) {
      return all[i + 1].position - all[i].position;
    };
    for (std::size_t i = 0; i + 2 < marks.size() && i < 3 * tuning::fewMarks; ++i) {
      const Vec2 usual = (step(i + 1) + step(i > 0 ? i - 1 : i + 1)) / 2;
      const bool isDouble = length(step(i) - usual * 2) < length(usual) / 4 &&
                            length(usual) > 2 * tuning::clearSigmas * noise;
      if (isDouble && abs(marks[i + 1].time - marks[i].time) < 1.5 * meeting.frame)
        times.push_back((marks[i].time + marks[i + 1].time) / 2);
    }
  }
  const std::vector<TrackPoint>& after = sides[1].marks;
  if (besideHit &&
      meeting.frame * length(meeting.state.closing()) > 2 * tuning::clearSigmas * sides[1].noise) {
    for (const double frames : {-1.5, -0.5, 0.5})
      times.push_back(after.front().time + frames * meeting.frame);
  }
  return times;
}

/// Whether a fit is of what it claims to be, and has not merely used its freedom to follow a
/// wobble.
bool isPlausible(const PathFit& fit, double contact, const Meeting& meeting) {
  const HitState state = fit.state();
  const Surface surface = fit.surface();
  if (fit.motion() != TableMotion::Glide) {
    const bool rolls = fit.motion() == TableMotion::Roll;
    const bool gainsEnergy =
        state.restitution() > 1 + tuning::clearSigmas * tuning::usualRestitutionError;
    // Rolling slows a ball far less than sliding does. What stops quickly is a coin.
    if (rolls && (meeting.staysClose || gainsEnergy || 4 * surface.rolling > surface.sliding))
      return false;
    return (rolls ? surface.sliding : surface.rolling) > tuning::leastFriction * state.distance();
  }
  // In a long contact the balls turn before their straight paths would meet: for a spring, by 0.36
  // of this.
  return contact == 0 ||
         meeting.closest - state.distance() > 0.1 * contact * dot(state.closing(), state.normal());
}

/// Of two motions that fit, one that needs the hit to give energy is the less likely. So is one
/// that needs it to lose most of it: pool balls that roll within a frame of the hit look like pucks
/// with a restitution of 0.35.
double costOf(double restitution) {
  constexpr double leastUsual = 0.6;
  const double beyond = restitution - std::clamp(restitution, leastUsual, 1.0);
  return lesser(square(beyond / (tuning::usualRestitutionError / 2)), tuning::lostFrameCost);
}

/// Every reading that is worth comparing, the best first.
std::vector<Candidate> candidatesFor(const Sides& marks, const Meeting& meeting,
                                     const MotionHints& hints, double longestContact,
                                     bool isFilmed) {
  std::vector<Candidate> all;
  const auto add = [&](const std::shared_ptr<const Sides>& sides, TableMotion motion,
                       double contact, std::optional<double> lost, double roll = 1) {
    if (hints.motion.value_or(motion) != motion) return;
    PathModel model(meeting.state, motion, hints.rollingInertia);
    model.isFilmed = isFilmed;
    const PathFit fit(*sides, model, meeting.state.time, contact, roll);
    if (!isPlausible(fit, contact, meeting) && !(hints.motion && all.empty())) return;
    const double cost =
        fit.cost() + (lost ? tuning::lostFrameCost : 0) + costOf(fit.state().restitution());
    all.insert(std::ranges::upper_bound(all, cost, {}, &Candidate::cost),
               {sides, fit, contact, lost, cost});
  };
  const auto plain = std::make_shared<const Sides>(marks);
  for (const TableMotion motion : allChoices(TableMotion{})) add(plain, motion, 0, {});

  const bool isDoubtful =
      all.front().fit.missesNearHit() || all.front().fit.motion() == TableMotion::Roll;
  if (isDoubtful) add(plain, TableMotion::Roll, 0, {}, 0);  // A stun shot.
  // Spring rims and magnets push for many frames.
  double contact = 1.5 * meeting.frame;
  while (contact < longestContact) {
    add(plain, TableMotion::Glide, contact, {});
    contact *= 1.5;
  }
  for (const double lost : possibleLosses(marks, meeting, isDoubtful)) {
    const auto shifted = std::make_shared<const Sides>(withLostFrame(marks, lost, meeting));
    for (const TableMotion motion : allChoices(TableMotion{})) add(shifted, motion, 0, lost);
  }
  return all;
}

/// The slope of a straight line through the angles of the marks that were fitted.
std::optional<Estimate> spinDuring(const Track& track, const FittedMarks& marks) {
  const auto [from, to] = std::minmax(marks.nearTime, marks.farTime);
  const auto begin = std::ranges::lower_bound(track.angles, from, {}, &AnglePoint::time);
  const auto end = std::ranges::upper_bound(track.angles, to, {}, &AnglePoint::time);
  const auto count = static_cast<double>(end - begin);
  if (count < tuning::fewMarks) return std::nullopt;
  Vec2 mean;
  for (auto at = begin; at != end; ++at) mean += Vec2{at->time, at->angle} / count;
  double spread = 0;
  double together = 0;
  double squares = 0;
  for (auto at = begin; at != end; ++at) {
    spread += square(at->time - mean.x);
    together += (at->time - mean.x) * (at->angle - mean.y);
    squares += square(at->angle - mean.y);
  }
  const double slope = together / spread;
  return Estimate{slope, sqrt(greater(squares - slope * together, 0.0) / (count - 2) / spread)};
}

/// Whether the balls were closing, and each was clearly pushed away from the other.
bool isPush(const Collision& hit) {
  const auto pushed = [&](BallAtHit HitState::* ball, double way) {
    const Estimate change = hit.estimate([&](const HitState& state) {
      const Vec2 gained = (state.*ball).outgoing - (state.*ball).incoming;
      return std::copysign(length(gained), way * dot(gained, state.normal()));
    });
    const double closing = length(hit.closing());
    // A push of a quarter of the closing speed is plain, however poorly the paths after it are
    // fitted.
    return change.value > std::clamp(tuning::clearSigmas * change.error,
                                     tuning::leastVelocityChange * closing, closing / 4);
  };
  return dot(hit.closing(), hit.normal()) > 0 && pushed(&HitState::striker, -1) &&
         pushed(&HitState::target, 1);
}

/// Widens the errors, so that `other` lies at this many standard errors.
void addAlternative(Collision& hit, const HitState& other, double sigmas) {
  HitState& between = hit.deviations.emplace_back(hit);
  for (const auto ball : {&HitState::striker, &HitState::target}) {
    for (const auto part : {&BallAtHit::position, &BallAtHit::incoming, &BallAtHit::outgoing})
      between.*ball.*part +=
          (other.*ball.*part - hit.*ball.*part) * (Collision::deviationSize / sigmas);
  }
}

/// `step` is a short time.
BallAtHit seenThrough(const Homography& map, const BallAtHit& ball, double step) {
  const Vec2 place = map(ball.position);
  return {place, (map(ball.position + ball.incoming * step) - place) / step,
          (map(ball.position + ball.outgoing * step) - place) / step};
}

std::optional<Collision> hitAt(const Recording& recording, const Meeting& meeting,
                               const MotionHints& hints) {
  const auto trackOf = [&](std::size_t ball) -> const Track& {
    return recording.tracks[meeting.tracks.at(ball)];
  };
  const Sides marks = sidesOf(trackOf(0), trackOf(1), meeting);
  if (marks[0].marks.empty() || marks[1].marks.empty() || marks[2].marks.empty() ||
      marks[3].marks.empty())
    return std::nullopt;
  // Where a video shows that the balls themselves touch, no rim or field pushes them for long.
  const bool touch =
      meeting.state.distance() <
      tuning::approachDistance * (trackOf(0).radius.value_or(0) + trackOf(1).radius.value_or(0));
  const std::vector<Candidate> all = candidatesFor(
      marks, meeting, hints, touch ? 0 : 2 * meeting.approach, trackOf(1).radius.has_value());
  const Candidate& best = all.front();
  // The edges of a long contact are too faint to tell from the noise, so they get a margin.
  Collision hit = best.fit.result(best.contact > 0 ? 1.6 * best.contact + meeting.frame : 0);
  hit.lostFrame = best.lostFrame;
  // Coins that stop soon stay close too. Joined pucks turn, which can look like a rebound.
  hit.stuck = meeting.staysClose &&
              (hit.motion == TableMotion::Glide || hit.restitution() < 2 * tuning::stuckParting);
  hit.isLong = !hit.stuck &&
               (best.contact > tuning::fewMarks * meeting.frame ||
                best.contact * length(hit.closing()) > tuning::usualMismatch * 2 * hit.distance());
  if (trackOf(1).radius) {
    // Shadows and blur shift each ball's marks a little, and all alike, which turns the line of
    // centres.
    const double shift = 2 * tuning::videoWobble * hit.distance() * Collision::deviationSize;
    hit.deviations.push_back(hit);
    hit.deviations.back().target.position += perpendicular(hit.normal()) * shift;
    // The shift changes as a ball slows and sharpens, which turns its path.
    for (const auto& [ball, fitted] : {std::pair{&HitState::striker, &hit.balls.front()},
                                       {&HitState::target, &hit.balls.back()}}) {
      const double travel =
          length(fitted->path.at(fitted->after.farTime).position - (hit.*ball).position);
      hit.deviations.push_back(hit);
      (hit.deviations.back().*ball).outgoing +=
          perpendicular((hit.*ball).outgoing) * (shift / greater(travel, hit.distance() / 4) / 2);
    }
  }
  for (const Homography& error : recording.viewErrors) {
    const Homography map = recording.fromFile.after(error).after(recording.fromFile.inverse());
    addAlternative(hit,
                   {hit.time, seenThrough(map, hit.striker, meeting.frame),
                    seenThrough(map, hit.target, meeting.frame)},
                   1);
  }
  for (HitState& other : hit.deviations) other.isLong = hit.isLong;
  if (!isPush(hit) || !(abs(hit.time - meeting.state.time) < meeting.approach + meeting.frame))
    return std::nullopt;

  const auto rival = std::ranges::find_if(
      all, [&](const Candidate& one) { return one.fit.motion() != hit.motion; });
  if (rival != all.end() && rival->cost < best.cost + tuning::parameterCost) {
    const HitState other = rival->fit.state();
    hit.rival = {rival->fit.motion(), other};
    // Until the user chooses, the other motion's result lies at two standard errors.
    addAlternative(hit, other, 2);
  }
  for (std::size_t i = 0; i < 2; ++i) {
    FittedBall& ball = hit.balls.at(i);
    const auto& [before, after] =
        std::tie(best.sides->at(2 * i).marks, best.sides->at(2 * i + 1).marks);
    ball.track = meeting.tracks.at(i);
    ball.marks.assign(before.rbegin(), before.rend());
    append(ball.marks, after);
    ball.spinBefore = spinDuring(trackOf(i), ball.before);
    ball.spinAfter = spinDuring(trackOf(i), ball.after);
  }
  return hit;
}

}  // namespace

std::vector<Collision> findHits(const Recording& recording, const MotionHints& hints) {
  const std::vector<Track>& tracks = recording.tracks;
  std::vector<Meeting> meetings;
  for (std::size_t a = 0; a < tracks.size(); ++a) {
    for (std::size_t b = a + 1; b < tracks.size(); ++b) {
      if (tracks[a].run != tracks[b].run) continue;
      append(meetings, meetingsOf(recording, a, b));
    }
  }
  const auto order = [&](const Meeting& one) {
    return std::pair{tracks[one.tracks[0]].run, one.state.time};
  };
  std::ranges::sort(meetings, {}, order);
  if (meetings.size() > limits::meetings)
    fail(
        "its {count} close approaches pass the limit of {most}; choose a part with --between, or "
        "two balls with --pucks",
        meetings.size(), limits::meetings);
  std::vector<Collision> hits;
  for (const Meeting& meeting : meetings) {
    // When a ball passes a hit on, its two partners seem to push each other from afar.
    const auto isNearer = [&](const Meeting& other) {
      return std::ranges::find_first_of(other.tracks, meeting.tracks) != other.tracks.end() &&
             abs(other.state.time - meeting.state.time) < 3 * meeting.frame &&
             tuning::approachDistance * other.state.distance() < meeting.state.distance();
    };
    if (std::ranges::any_of(meetings, isNearer)) continue;
    const auto& [first, second] =
        std::tie(tracks[meeting.tracks[0]].radius, tracks[meeting.tracks[1]].radius);
    if (first && second &&
        abs(std::log(meeting.state.distance() / (*first + *second))) >
            std::log(tuning::farthestPush))
      continue;
    std::optional<Collision> hit = hitAt(recording, meeting, hints);
    // Noise can split one minimum of the distance into several, but not close as fast as a new
    // shot.
    const auto isSame = [&](const Collision& other) {
      return std::minmax(other.balls[0].track, other.balls[1].track) ==
                 std::minmax(meeting.tracks[0], meeting.tracks[1]) &&
             (other.stuck || hit->time < other.balls[0].after.farTime) &&
             (hit->time < other.time + 2 * meeting.approach ||
              length(hit->closing()) < length(other.closing()) / 2);
    };
    if (hit && std::ranges::none_of(hits, isSame)) hits.push_back(std::move(*hit));
  }
  return hits;
}

std::optional<HitState> arrivalAt(const Collision& hit, double reach) {
  // The hit's own time only says which approach is meant. Frames in which the balls may touch are
  // left out.
  std::array<Track, 2> tracks;
  for (std::size_t i = 0; i < 2; ++i)
    tracks.at(i).marks = marksBetween({.marks = hit.balls.at(i).marks}, -infinity, hit.time);
  std::vector<TrackPoint> apart = relativeMarks(tracks[0], tracks[1]);
  while (!apart.empty() && length(apart.back().position) < (1 + tuning::usualMismatch) * reach)
    apart.pop_back();
  const double until = apart.empty() ? tracks[0].marks.back().time : apart.back().time;
  for (Track& track : tracks) track.marks = marksBetween(track, -infinity, until);
  const std::vector<TrackPoint>& striker = tracks[0].marks;
  if (striker.size() < 2 || tracks[1].marks.empty()) return std::nullopt;

  const TrackPoint& earlier = striker[striker.size() - std::min(striker.size(), tuning::fewMarks)];
  const Vec2 velocity = (striker.back().position - earlier.position) / (until - earlier.time);
  const Meeting rough{.state = {std::nextafter(until, infinity),
                                {striker.back().position, velocity, velocity},
                                {tracks[1].marks.back().position}}};
  const Sides sides = sidesOf(tracks[0], tracks[1], rough);
  const Collision before =
      PathFit(sides, {rough.state, TableMotion::Glide, 1, PathModel::Extent::BeforeHit}, until, 0)
          .result();
  const auto& [first, second] = std::tie(before.balls[0].path, before.balls[1].path);
  const double wait = timeToBall({first.arriving.position - second.arriving.position,
                                  first.arriving.velocity - second.arriving.velocity},
                                 first.accelerationBefore - second.accelerationBefore, reach,
                                 4 * reach / length(velocity) + 4 * (until - earlier.time));
  if (!(wait < infinity)) return std::nullopt;
  const auto arriving = [&](const BallPath& path) {
    const Motion motion = path.arriving.after(wait, path.accelerationBefore);
    return BallAtHit{motion.position, motion.velocity, {}};
  };
  return HitState{before.time + wait, arriving(first), arriving(second)};
}

}  // namespace locus
