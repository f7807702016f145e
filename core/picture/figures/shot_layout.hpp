#pragma once

#include "core/picture/figures/shot_loci.hpp"

namespace locus {

// Where things lie in the figure of a shot. The controls use this too, to find what is dragged.

/// The part of the scene that is shown. It is the same for every shot, so that the sweep plays
/// against a still background.
Rect framingOf(const Sweep& sweep, Frame frame);

/// A shot that is played in time keeps both balls in view from its start to its end.
Rect framingInTime(const Sweep& sweep, Frame frame, double offset);

/// An arrow shows this much flight.
inline double arrowTimeFor(const Setup& setup) {
  return 2.2 * setup.reach() / setup.speed;
}

struct Arrow {
  Vec2 from;
  Vec2 to;
};

/// The striker's guess and the target's, each from that ball's centre at first touch. A guess that
/// has not been made points nearly straight on.
std::array<Arrow, 2> guessArrows(const Setup& setup, double offset, const Guess& guess);

/// Each ball's mass over their geometric mean.
inline BothBalls weightsOf(const Setup& setup) {
  const double root = sqrt(setup.striker.mass / setup.target.mass);
  return {root, 1 / root};
}

}  // namespace locus
