#pragma once

/// The tuned numbers of the rigid engine.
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
/// Iterations times constraints for one impact.
inline constexpr std::size_t impactWork = 200'000;
/// The iterations that even the largest impact gets.
inline constexpr std::size_t leastImpactIterations = 200;

// Inelastic collapse: infinitely many hits in a finite time.

/// Two hits of a pair are rapid if the gap between them stayed under this fraction of the reach.
inline constexpr double rapidGap = 1e-7;
/// Rapid hits have died away once they are this fraction of the fastest of them. Stopping them
/// there changes velocities by no more than that fraction.
inline constexpr double collapsedApproach = 1e-6;
/// A light ball can turn a heavy one back only while the fractions of energy that its rapid hits
/// lose add up to about 1 or less. Past this sum it is certain to be crushed instead.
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
/// slop of a large island however few they are, and this looser tolerance on their forces.
inline constexpr double frictionForceTolerance = 1e-5;

/// A pile that loses energy gets a slop that grows with the square of its number of balls, from
/// this many on. Its substeps then lengthen as their cost grows, and its slowest hits are absorbed.
inline constexpr double coarsePile = 4;
/// The range of that slop, as fractions of the radius. A ball that has left a pile keeps the least,
/// since its path already depends on rounding.
inline constexpr double leastCoarseSlop = 5e-4;
inline constexpr double mostCoarseSlop = 4e-3;
/// An island of up to this many balls takes a substep after every hit. A larger one that loses
/// energy is a large pile, which waits for its next regular substep.
inline constexpr std::size_t smallIsland = 8;
/// The hits that a pair in a large pile may take between two substeps. That bounds a pile's cost.
inline constexpr std::uint32_t mostHitsPerSubstep = 3;
/// It stops waiting when a resting pair has sunk by this many slops.
inline constexpr double mostOverlap = 1.25;
/// In one substep, balls in contact slide past each other by at most this fraction of a radius.
inline constexpr double slidePerSubstep = 0.1;
/// A resting pair has parted once its gap exceeds this many slops.
inline constexpr double partedGap = 4;
/// In a pile, a hit slower than this many slops per substep is absorbed. It must exceed 1, the
/// speed that gravity gives in one substep.
inline constexpr double pileRestSlops = 2.5;
/// Position correction moves a ball by at most this many slops in a whole substep, so that it
/// cannot press the ball deep into one that is outside the island.
inline constexpr double mostCorrection = 2;
/// In a large pile it is not worth its cost for overlaps under this many slops.
inline constexpr double ignoredOverlap = 0.1;
/// Iterations times constraints for one substep. A large pile does not converge in one substep, but
/// its forces carry over to the next (warm starting), and friction damps what is left over.
inline constexpr std::size_t substepWork = 1500;
/// With no friction, a pile that got fewer iterations than this would never come to rest.
inline constexpr std::size_t smoothIterations = 100;
/// The solver takes every third contact of a large island in turn. Those next to each other in the
/// list often share a ball, so the processor could not work on them together.
inline constexpr std::size_t contactStride = 3;
/// The iterations that even the largest island gets, for its forces and for its positions.
inline constexpr std::size_t leastForceIterations = 20;
inline constexpr std::size_t leastPositionIterations = 10;
/// An island that has sunk by n times two slops gets n times the work, up to this factor.
inline constexpr double mostExtraWork = 5;
/// The solver stops at changes that would move a ball by this many slops in a substep.
inline constexpr double forceTolerance = 1e-9;
inline constexpr double pileForceTolerance = 1e-3;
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

// On a table.

/// In metres a second, and the one number here that is no ratio. Topspin against a ball or a
/// cushion would otherwise hit without end.
inline constexpr double leastPartingSpeed = 1e-3;
/// With up to this many balls, listing every pair is quicker than keeping a neighbour list.
inline constexpr std::size_t fewTableBalls = 32;

// The solver.

/// A group of up to this many constraints gets this many iterations. It is then solved directly,
/// unless its masses are alike and it has come within this factor of the tolerance.
inline constexpr std::size_t smallGroup = 48;
inline constexpr std::size_t smallGroupIterations = 48;
inline constexpr double nearlyConverged = 30;
/// A larger group is solved directly if its masses differ by more than this factor. Iterations let
/// a pile sink visibly from about ten times that.
inline constexpr double mostIteratedRatio = 20;
/// The direct solver's penalties start at this many times the mass that each pair holds up. Low
/// ones need few Newton steps, and high ones few rounds.
inline constexpr double firstPenalty = 3;
/// After a round, each row with over this fraction of the largest error has its penalty multiplied
/// by the next number.
inline constexpr double penalisedError = 0.1;
inline constexpr double penaltyGrowth = 30;
/// The most that a penalty grows to, over the greatest mass. This times the greatest ratio of
/// masses must stay well under the 1e16 that a double resolves.
inline constexpr double mostPenalty = 1e3;
/// Friction's limits have settled once they change by less than this fraction of the largest.
inline constexpr double settledFriction = 0.01;
/// Rounds times constraints in which they may change, and the rounds that the largest group gets.
/// A ball that locks in a wedge needs many.
inline constexpr std::size_t frictionWork = 400;
inline constexpr std::size_t leastFrictionRounds = 6;
/// These end a problem that has no solution, such as making room in a wedged row.
inline constexpr std::size_t mostPenaltyRounds = 20;
inline constexpr std::size_t mostNewtonSteps = 200;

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
