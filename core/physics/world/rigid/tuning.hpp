#pragma once

/// Every tuned number of the rigid engine.
///
/// Each is a ratio to something that belongs to the balls in contact: their reach (the sum of their
/// radii), their own speeds, or gravity. None refers to the scene as a whole, so a ball cannot
/// change the path of one that it never meets.
#include <cstddef>
#include <cstdint>

namespace locus::rigid {

// Rounding.

/// Partners touch when their gap is under this fraction of their reach, so that a rack of balls
/// whose positions are typed as decimals does.
inline constexpr double touchingGap = 1e-9;
/// A gap over this fraction of the reach is beyond any doubt from rounding.
inline constexpr double clearGap = 1e-6;
/// The relative error that a few operations leave in a position or a time.
inline constexpr double rounding = 1e-15;
/// An approach under this fraction of the partners' speeds is rounding, and causes no hit.
inline constexpr double negligibleSpeed = 1e-14;
/// The same, as a fraction of the fastest hit in a collapse, which is what the solver leaves over.
inline constexpr double collapseResidual = 1e-12;
/// Accelerations that differ by less than this fraction of gravity count as equal.
inline constexpr double negligibleAcceleration = 1e-11;

// Simultaneous hits.

/// A hit joins an earlier one if its balls move less than this fraction of their reach meanwhile.
/// Hits that are simultaneous by symmetry differ by about that much after rounding.
inline constexpr double simultaneousTravel = 2.5e-11;
/// It must also follow within this fraction of the time so far, which bounds very slow balls.
inline constexpr double simultaneousTime = 1e-9;
/// Iterations times constraints for one impact. Very unequal masses need many iterations.
inline constexpr std::size_t impactWork = 200'000;
/// The iterations that even the largest impact gets.
inline constexpr std::size_t leastImpactIterations = 200;

// Inelastic collapse: infinitely many hits in a finite time.

/// Two hits of a pair are rapid if the gap between them stayed under this fraction of the reach.
inline constexpr double rapidGap = 1e-7;
/// Rapid hits have died away once they are this fraction of the fastest of them. Stopping them
/// there changes velocities by no more than that fraction.
inline constexpr double collapsedApproach = 1e-6;
/// A light ball can turn a heavy one back only while the number of rapid hits times (1 -
/// restitution) is about 1 or less. Past this value it is certain to be crushed instead.
inline constexpr double collapseLoss = 200;
/// The rapid hits after which a group is first tested for being wedged. The test is costly, so it
/// is repeated only when their number has doubled.
inline constexpr std::uint64_t hitsBeforeWedgeTest = 256;
/// Iterations for each constraint in that test, since a row needs at least one for each of its
/// balls.
inline constexpr std::size_t wedgeIterationsPerConstraint = 50;
/// The most iterations times constraints in that test: about a second.
inline constexpr std::size_t wedgeWork = 100'000'000;
/// Hits at one time after which the run is given up: about half a minute of work. A light ball
/// needs that many to turn back one that is 1e15 times as heavy.
inline constexpr std::size_t mostHitsAtOneTime = 100'000'000;

// Resting contact.

/// A pair that is pressed together rests once its bounces are lower than this fraction of its
/// reach. The bounces that are left out would have lasted under a thousandth of sqrt(reach / g).
inline constexpr double leastBounce = 1e-7;
/// The same for a pair that must keep its energy, where only a bounce that is all rounding goes.
inline constexpr double leastElasticBounce = touchingGap;
/// The slop of a large island, as a fraction of its smallest radius. The slop is the gap or
/// overlap that a resting contact may have, and the substep is the time to fall that far.
inline constexpr double slopPerRadius = 5e-5;
/// An island with fewer balls than this has a slop smaller in proportion, since it can afford
/// shorter substeps.
inline constexpr double largeIsland = 200;
/// Balls that press on each other with friction lose their small motions quickly, so they take the
/// slop of a large island however few they are, and this looser tolerance on their forces. A ball
/// that has left such a pile keeps that slop.
inline constexpr double frictionForceTolerance = 1e-5;

/// A pile that loses energy gets a slop that grows with the square of its number of balls, from
/// this many on. Its substeps then lengthen as their cost grows, and its slowest hits are absorbed.
inline constexpr double coarseRoughPile = 4;
inline constexpr double coarseSmoothPile = largeIsland;
/// The most that it grows to, as a fraction of the radius.
inline constexpr double mostSlopPerRadius = 5e-3;
/// An island of up to this many balls takes a substep after every hit. A larger one waits for its
/// next regular substep.
inline constexpr std::size_t smallIsland = 8;
/// In one substep, balls in contact slide past each other by at most this fraction of a radius.
inline constexpr double slidePerSubstep = 0.05;
/// A resting pair has parted once its gap exceeds this many slops.
inline constexpr double partedGap = 4;
/// In a pile, a hit slower than this many slops per substep is absorbed. It must exceed 1, the
/// speed that gravity gives in one substep.
inline constexpr double pileRestSlops = 3;
/// Position correction removes at most this many slops of overlap in a substep, to avoid jumps.
inline constexpr double mostCorrection = 4;
/// An overlap that outlasts position correction shows that the contact force is too small. This
/// fraction of it is pushed out in each substep (Baumgarte stabilisation), which raises the force.
inline constexpr double baumgarteFactor = 0.1;
/// That push sees at most this many slops of overlap, so it cannot throw a ball.
inline constexpr double mostBaumgarteOverlap = 5;
/// Iterations times constraints for one substep. A large pile does not converge in one substep, but
/// its forces carry over to the next (warm starting).
inline constexpr std::size_t substepWork = 5000;
/// The same with friction, which damps what the solver leaves over.
inline constexpr std::size_t roughSubstepWork = 1500;
/// The solver takes every third contact of a large island in turn. Those next to each other in the
/// list often share a ball, so the processor could not work on them together.
inline constexpr std::size_t contactStride = 3;
/// The iterations that even the largest island gets, for its forces and for its positions.
inline constexpr std::size_t leastForceIterations = 30;
inline constexpr std::size_t leastPositionIterations = 10;
/// An island that has sunk by n times two slops gets n times the work, up to this factor.
inline constexpr double mostExtraWork = 20;
/// The solver stops at changes under this fraction of gravity, and of the slop.
inline constexpr double forceTolerance = 1e-9;
inline constexpr double positionTolerance = 1e-2;
/// An island sleeps once none of its balls has moved by `sleepTravel` slops for `sleepTime` times
/// sqrt(radius / g), and none is gathering speed.
inline constexpr double sleepTravel = 4;
inline constexpr double sleepTime = 5;
/// A ball is gathering speed if that has risen `unstableRises` times in a row, at intervals of
/// `speedSampleTime` times sqrt(radius / g). They fit well within the time above, and the solver's
/// noise does that only once in 7! = 5,040 tries.
inline constexpr std::size_t unstableRises = 6;
inline constexpr double speedSampleTime = 0.5;

// The solver.

/// A group of up to this many constraints is solved directly if iterations have not solved it. The
/// cost of that grows with the cube of their number.
inline constexpr std::size_t mostDirectConstraints = 32;
/// The iterations between direct steps. Balls of similar masses seldom need so many.
inline constexpr std::size_t iterationsPerDirectStep = 48;
/// In a direct step, a constraint is redundant if the others account for all but this fraction of
/// its effect. Masses may differ by up to about its inverse.
inline constexpr double redundantPivot = 1e-13;

// The neighbour list. These change the speed of a run, and never its result.

/// Pairs for each ball. With fewer the skin widens, and with more it narrows.
inline constexpr std::size_t fewPairsPerBall = 2;
inline constexpr std::size_t manyPairsPerBall = 6;
/// A pair whose gap is over this fraction of its reach has its hit history discarded.
inline constexpr double forgottenGap = 1e-2;
/// The queue is cleared of outdated events once it holds this many for each pair.
inline constexpr std::size_t mostEventsPerPair = 16;
/// Predictions between two reports of progress: about a millisecond.
inline constexpr std::size_t workPerReport = 10'000;
/// Predictions for each ball between two samples for the run's check, which then costs about 1%.
inline constexpr std::uint64_t workPerSampledBall = 32;

}  // namespace locus::rigid
