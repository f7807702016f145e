#pragma once

#include <cstddef>

namespace locus::tuning {

// The measurement's shared thresholds. One that serves a single function stands there instead.
// Lengths are in reaches, which is the distance between the
// centres at the hit, so that a file's units do not matter.

/// An effect is real beyond this many standard errors. Noise does that once in 15,000 tries.
inline constexpr double clearSigmas = 4;
/// No real path follows its model more closely than this, so no error is worked out from less.
inline constexpr double leastNoise = 5e-4;
/// Markers that are a little off centre wobble by this much. Only larger misses end a path, or
/// choose its motion.
inline constexpr double usualWobble = 2e-3;
/// The same for marks from a video. Shadows and blur also shift all of a ball's marks, by twice
/// this.
inline constexpr double videoWobble = 0.01;
/// Two marks are of one frame if their times agree to this fraction of a frame.
inline constexpr double sameFrame = 0.02;
/// The approach is timed from this distance. Its duration sets the scale of time near the hit.
inline constexpr double approachDistance = 1.5;
/// Even magnetic pucks do not push each other from farther than this many times the sum of their
/// radii, and no camera is so tilted that they seem as many times nearer.
inline constexpr double farthestPush = 3;
/// A hit changes each velocity by at least this fraction of the closing speed.
inline constexpr double leastVelocityChange = 2e-3;
/// Marks on each side of the hit. More would add time, and only the model's own error.
inline constexpr std::size_t mostMarks = 50;
/// Marks are averaged until those span the time in which the balls close by this much, or this many
/// seconds if that is less. Over longer times a real table bends slow paths.
inline constexpr double fittedTravel = 3;
inline constexpr double fittedSeconds = 0.1;

/// Misses whose neighbours agree more than this are no noise, but a marker that is off centre.
inline constexpr double wobblingLikeness = 0.5;

// The criterion that compares fits is a sum of costs, each in squared standard deviations.

/// A mark that a path explains costs its squared miss, which is 2 on average, but at most this.
inline constexpr double outlierCost = 13;
/// A mark that lies beyond a path's end, as after a wall or before the launch.
inline constexpr double unexplainedCost = 6;
/// Added for each mark within a long contact, whose path is only roughly known.
inline constexpr double contactMarkCost = 1;
/// Each free parameter. It is Schwarz's criterion for 100 numbers.
inline constexpr double parameterCost = 4.6;
/// A path seldom curves sideways, and a curve that is only noise turns the angle, so it costs this
/// many times more.
inline constexpr double sidewaysCostFactor = 2.5;
/// A frame that the camera lost, and the clock does not show.
inline constexpr double lostFrameCost = 16;

/// Cloth slows a sliding pool ball by this many reaches a second, each second: 0.2 g over 57 mm.
inline constexpr double usualSliding = 35;
/// The spread of its logarithm. Without this, endless friction would let rolling imitate any path.
inline constexpr double slidingSpread = 0.6;
/// Friction between pool balls changes their rolling by about this fraction of the closing speed.
inline constexpr double spinTransferSpread = 0.08;
/// A table that slows a ball by less than this, in the same unit, is an air table. Carrom has
/// about 15.
inline constexpr double leastFriction = 4;

// What became of the balls.

/// Balls have stuck if they part by less than this fraction of what they would have closed.
inline constexpr double stuckParting = 0.06;
/// Below this restitution the balls pass through each other, so the tracking has failed.
inline constexpr double passingRestitution = -0.3;

// When to warn.

/// With fewer marks than this, a path cannot show how it slows.
inline constexpr std::size_t fewMarks = 5;
/// Real tables and scales give up to this change in momentum, and this error in the reach.
inline constexpr double usualMismatch = 0.06;
/// A gain in energy, or in a free ball's speed, beyond this fraction needs a cause.
inline constexpr double usualGain = 0.01;
/// Larger errors than these, in degrees and in the restitution, spoil a lab's conclusion.
inline constexpr double usualAngleError = 3;
inline constexpr double usualRestitutionError = 0.06;
/// A good video of coins leaves about that much in doubt, which is only noted. With this much, a
/// coin cannot be told from a steel ball.
inline constexpr double uselessRestitutionError = 0.1;

}  // namespace locus::tuning
