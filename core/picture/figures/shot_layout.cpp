#include "core/picture/figures/shot_layout.hpp"

namespace locus {

namespace {

/// The loci are straight once the balls part, so their far ends are given up for larger balls.
/// These are the shares of the striker's travel that are shown ahead and to each side.
constexpr double shareAhead = 0.55;
constexpr double shareAside = 0.28;

Rect framingOfMovingTarget(const Sweep& sweep, Frame frame) {
  const Setup& setup = sweep.setup;
  const double reach = setup.reach();
  const double after = greater(sweep.dots.duration - setup.distance / setup.closingSpeed(), 0.0);
  Rect bounds = Rect::around({}, 2.6 * reach);
  for (const double offset : {-reach, reach}) {
    const Snapshot start = seenFrom(frame, setup, beforeTouch(setup, offset, 0));
    bounds.include(Rect::around(start.striker.position, 0.2 * reach + setup.striker.radius));
    bounds.include(Rect::around(start.target.position, 0.2 * reach + setup.target.radius));
  }
  const Vec2 drift = frame == Frame::Lab ? setup.velocityOfCentre() : Vec2{};
  bounds.include(
      Rect::around(drift * (shareAhead * after), shareAside * after * setup.closingSpeed() / 2));
  if (frame == Frame::Lab)
    bounds.include(Rect::around(setup.targetVelocity * arrowTimeFor(setup), reach / 2));
  return bounds;
}

Rect framingOfOffsets(const Sweep& sweep, Frame frame) {
  const Setup& setup = sweep.setup;
  if (setup.targetMoves()) return framingOfMovingTarget(sweep, frame);
  const double reach = setup.reach();
  const double travel = greater(setup.speed * sweep.dots.duration - setup.distance, 4 * reach);
  const double half = greater(shareAside * travel, 1.3 * reach + setup.striker.radius);
  const double behind = setup.distance + setup.striker.radius + 0.2 * reach;
  if (frame != Frame::Lab) return {{-behind, -0.8 * half}, {behind, 0.8 * half}};
  // On cloth the curves are the point, and backspin brings the striker back.
  const double aside = setup.cloth ? 1.4 * half : half;
  return {{-behind, -aside}, {shareAhead * travel, aside}};
}

}  // namespace

Rect framingOf(const Sweep& sweep, Frame frame) {
  Rect bounds = framingOfOffsets(sweep, frame);
  if (!sweep.variation) return bounds;
  constexpr std::size_t samples = 5;  // Enough for a heading that goes all the way round.
  const EvenRange values = sweep.variation->values.thinned(samples);
  for (std::size_t i = 0; i < values.count; ++i) {
    const Setup setup = sweep.variation->setupAt(values[i]);
    const Snapshot start = seenFrom(frame, setup, beforeTouch(setup, sweep.variation->offset, 0));
    // Balls that close very slowly start too far away to be worth showing.
    const Rect near = framingOfOffsets(sweep, frame).grown(3 * setup.distance);
    bounds.include(Rect::around(near.clamp(start.striker.position), 1.3 * setup.striker.radius));
    bounds.include(Rect::around(near.clamp(start.target.position), 1.3 * setup.target.radius));
  }
  return bounds;
}

Rect framingInTime(const Sweep& sweep, Frame frame, double offset) {
  Rect bounds = framingOf(sweep, frame);
  for (const Snapshot& inLab : Trajectory(sweep.setup, offset).at(sweep.dots.timesWithEnd())) {
    constexpr double margin = 1.3;  // In radii.
    const Snapshot moment = seenFrom(frame, sweep.setup, inLab);
    bounds.include(Rect::around(moment.striker.position, margin * sweep.setup.striker.radius));
    bounds.include(Rect::around(moment.target.position, margin * sweep.setup.target.radius));
  }
  return bounds;
}

std::array<Arrow, 2> guessArrows(const Setup& setup, double offset, const Guess& guess) {
  const Snapshot touch = beforeTouch(setup, offset, meetingTime(setup, offset));
  const Angle apartAtFirst = Angle::fromDegrees(offset < 0 ? -8 : 8);
  const auto arrow = [&](const Motion& ball, Angle direction) {
    return Arrow{ball.position, ball.position + direction.direction() * (2.5 * setup.reach())};
  };
  return {arrow(touch.striker, guess.striker.value_or(apartAtFirst)),
          arrow(touch.target, guess.target.value_or(apartAtFirst * -1))};
}

}  // namespace locus
