#pragma once

/// Every tuned number of the fit to measured tracks.
///
/// "Noise" is the standard deviation of one coordinate of one mark, and a name that ends in Sigmas
/// is a multiple of a standard deviation. The contact distance is the distance between the pucks'
/// centres when they are closest. No number depends on the file's units of length or time.
#include <cstddef>

namespace locus::fit {

// Estimating the noise.

/// The frames on each side of a close approach that give its noise. Distant frames are left out
/// because the quality of tracking varies across the table.
inline constexpr std::size_t localNoiseFrames = 40;
/// The frames on each side of the closest approach that give the noise for the search for minima.
/// The window is wider because that estimate serves the whole track.
inline constexpr std::size_t searchNoiseFrames = 100;
/// The marks that one side of a hit needs for its own estimate of the noise to be reliable.
inline constexpr std::size_t leastMarksForNoise = 20;
/// The noise is at least this fraction of the contact distance, so that exact, simulated tracks are
/// not cut short by departures that are too small to matter.
inline constexpr double leastNoise = 2e-5;
/// The nonzero second differences needed to detect a grid. Fewer could lie on one by chance.
inline constexpr std::size_t leastGridSamples = 12;
/// A value is on a grid to within this fraction of the step, which allows for printed decimals.
inline constexpr double gridTolerance = 0.01;
/// A grid step above this fraction of the contact distance is too coarse to be a pixel.
inline constexpr double coarsestGrid = 0.1;
/// Quantisation noise is multiplied by this factor, because its errors are correlated from frame to
/// frame and so average out more slowly than independent ones.
inline constexpr double quantisationInflation = 2;

// Finding close approaches.

/// Two marks belong to one frame if their times differ by less than this fraction of a frame. Two
/// files may round the same time differently.
inline constexpr double sameFrameTolerance = 0.02;
/// The prominence that a minimum of the distance needs, so that noise does not produce one.
inline constexpr double prominenceSigmas = 7;
/// The prominence that it needs even without noise, as a fraction of the contact distance.
inline constexpr double leastProminence = 0.01;
/// A puck that is unmarked for this many frames after its first mark is taken to rest through them.
inline constexpr std::size_t leastHeldFrames = 3;

/// The number of close approaches that are tried, which bounds the work on a long recording.
inline constexpr std::size_t mostApproaches = 100;
/// When there are too many minima, those beyond this multiple of their median distance are dropped
/// first, because the pucks are least likely to touch there.
inline constexpr double distantMinimum = 1.2;
/// The approach is timed from this many contact distances, where the pucks are clearly apart.
inline constexpr double approachDistance = 1.5;
/// The fitting window as a multiple of that time. It is the time to close two contact distances,
/// which is short enough for the acceleration to be nearly constant.
inline constexpr double windowPerApproachTime = 4;

// Finding the frames in contact.

/// A frame is in contact if the path bends there by more than this, which noise rarely does.
inline constexpr double contactBendSigmas = 6;
/// The bend must also exceed this fraction of the sharpest one, so that friction on a very clean
/// track is not taken for contact.
inline constexpr double leastContactBend = 0.02;
/// One more frame is skipped on each side of a hit for every so many frames in the fitting window.
/// At a high frame rate this costs little, and it excludes a contact too brief to detect.
inline constexpr double framesPerMarginFrame = 40;
/// The most frames in that margin, which bounds it when the approach is very slow.
inline constexpr double mostMarginFrames = 100;
/// The intervals that are tried on each side of the closest frame. In a thin cut or a noisy track,
/// that frame may be a few away from the hit.
inline constexpr std::size_t intervalsEachSide = 4;

/// A contact too gentle to show from one frame to the next leaves the segments short. The interval
/// is then widened by this factor at a time, and a wider one is taken if it makes them this much
/// longer.
inline constexpr double wideningFactor = 1.4;
inline constexpr double longerSegments = 2;

/// It is widened up to this fraction of the fitting window on each side, about one contact distance
/// of travel.
inline constexpr double widestInterval = 0.5;

/// A contact is long if it rounds off the corner of the paths by this fraction of the contact
/// distance, beyond the travel in half a frame.
inline constexpr double longContactRounding = 0.01;

/// A puck may ring after a hit, which `estimateNoise` takes for motion. Residuals up to this
/// fraction of the contact distance count as such noise. A wall or a launch leaves larger ones.
inline constexpr double mostRinging = 0.004;

// Choosing the marks of a segment.

/// The marks offered to a fit even if the fitting window holds fewer, as it does in ordinary video.
inline constexpr std::size_t usualMarks = 25;
/// The most marks offered to a fit, which bounds the work at very high frame rates.
inline constexpr std::size_t mostMarks = 3000;
/// A larger highest-order coefficient rejects constant acceleration. Noise alone exceeds it less
/// than once in a thousand fits.
inline constexpr double lackOfFitSigmas = 4;
/// The residuals' chi-squared may reach this multiple of its mean, as the noise is only estimated.
inline constexpr double chiSquaredFactor = 1.5;
/// It may exceed that by this many of its own standard deviations, to allow for chance.
inline constexpr double chiSquaredSigmas = 5;
/// This is added to the bound on chi-squared, whose tail is long with few degrees of freedom.
inline constexpr double chiSquaredOffset = 4;
/// A run that is not smooth is shortened by one mark in this many, so that the search takes a
/// logarithmic number of fits.
inline constexpr std::size_t shorteningDivisor = 16;
/// A run that had to be shortened loses a further one mark in this many, because a disturbance
/// begins a little before it becomes significant.
inline constexpr std::size_t trimmingDivisor = 5;
/// In a run of fewer marks than this, a kink at the last mark can be mistaken for a curve.
inline constexpr std::size_t shortRunMarks = 10;
/// A run is straight if its quadratic coefficient is under this, as noise is 998 times in 1000.
inline constexpr double straightSigmas = 3.5;

// Rejecting an outlier.

/// The marks nearest the hit that are searched. An outlier beyond them leaves a long enough run.
inline constexpr std::size_t outlierSearchMarks = 30;
/// The search goes this many marks past the smooth run, as the mark that ended it may lie there.
inline constexpr std::size_t outlierLookAheadMarks = 3;
/// It goes further by one mark for every so many in the run, which undoes the trimming.
inline constexpr std::size_t outlierLookAheadDivisor = trimmingDivisor - 1;
/// Removing an outlier must lengthen the run by this many marks, as any removal may gain a few.
inline constexpr std::size_t outlierGainMarks = 3;
/// It must gain one more mark for every so many in the run, which is more than was trimmed.
inline constexpr std::size_t outlierGainDivisor = 3;

// Choosing the terms of a segment.

/// The significance needed to fit a velocity. Taking a puck to rest halves the error in its
/// position.
inline constexpr double velocitySigmas = 2.5;
/// The significance needed to fit an acceleration along the path, where friction and pushing act.
/// Fitting one makes the velocity four times as uncertain.
inline constexpr double tangentialSigmas = 2.5;
/// The significance needed to fit an acceleration across the path, where none is expected.
inline constexpr double lateralSigmas = 3.5;

// Locating the hit.

/// The Gauss-Newton steps for the time of the hit. The paths are nearly straight, so few suffice.
inline constexpr int hitTimeIterations = 3;
/// The positions fitted before and after a hit differ by more than this only in a soft contact.
inline constexpr double positionAgreementSigmas = 4;
/// The degrees of freedom given to the pooled variance when it is blended with a segment's own.
/// They stabilise a short segment's estimate, and barely affect a long one's.
inline constexpr double pooledDegreesOfFreedom = 12;
/// The normal distribution's probability below two standard deviations. Errors are widened so that
/// two of them have this coverage under Student's t.
inline constexpr double twoSigmaProbability = 0.97725;
/// Student's t is given at least these degrees of freedom, since its quantiles are huge below them.
inline constexpr double leastDegreesOfFreedom = 2;
/// The significance that each puck's change of velocity needs, so that a near miss is no collision.
inline constexpr double velocityChangeSigmas = 4;
/// The change must also exceed this fraction of the relative speed, for tracks without noise.
inline constexpr double leastVelocityChange = 0.003;
/// A hit that falls this many interval lengths outside its interval contradicts its own fit.
inline constexpr double mostExtrapolation = 2;
/// A fit's penalty, in interval lengths, includes this divided by its number of marks. An interval
/// on the wrong side of the hit leaves a kink in a segment, which then comes out short.
inline constexpr double shortSegmentPenalty = 2;
/// The penalty for each outlier, in interval lengths. Such a kink can also be taken for an outlier.
inline constexpr double outlierPenalty = 0.05;

// Reporting.

/// Pucks have stuck if they part by less than this fraction of the distance that they would have
/// closed in the same time, which is what a restitution of that size would do.
inline constexpr double stuckParting = 0.06;

/// They must also leave the hit at under this fraction of that speed, or a wall may have brought
/// them back.
inline constexpr double stuckOpening = 0.25;

/// A hit is along one line if no velocity crosses it by more than this fraction of the closing
/// speed, or no mark lies off it by more than this fraction of the longer path. It is about one
/// degree, which allows for the tracking errors on an air track.
inline constexpr double headOnSideways = 0.015;

/// The paths are followed for the time in which the pucks close this many contact distances. That
/// is long enough for a glider to rock from side to side several times.
inline constexpr double followedDistances = 2;

/// A restitution below this means that the pucks pass through each other, so the tracks cannot be
/// theirs.
inline constexpr double passingRestitution = -0.3;

/// A separation that changes by more than this many degrees when the segments are halved gets a
/// warning.
inline constexpr double usualSensitivity = 2.5;

/// Of a change of momentum, beyond which a recording is left out of a fitted model.
inline constexpr double unusableMomentumChange = 0.12;

/// The marks that a spin needs on each side.
inline constexpr std::size_t leastAngles = 3;

/// A puck that leaves at fewer standard errors of speed than this has no measurable direction.
inline constexpr double stoppedSigmas = 3;
/// This fraction of the striker's speed is added to that bound, for tracks without noise.
inline constexpr double stoppedSpeed = 1e-6;
/// In the rigid model of a hit, a speed under this fraction of the striker's is rounding.
inline constexpr double modelStoppedSpeed = 1e-9;
/// A change of momentum is relative to at least this fraction of the striker's momentum, because
/// pucks that meet from opposite sides may have none in total.
inline constexpr double leastReferenceMomentum = 0.5;
/// The significance that a change of momentum or energy needs, so that noise causes no warning.
inline constexpr double warningSigmas = 3;
/// A relative change of momentum up to this is ordinary on an air table, and causes no warning.
inline constexpr double usualMomentumChange = 0.06;
/// A relative gain of energy up to this is ordinary on an air table, and causes no warning.
inline constexpr double usualEnergyGain = 0.01;
/// The contact distance ordinarily differs from the sum of the radii by up to this fraction.
inline constexpr double usualDistanceError = 0.06;
/// A standard error of the restitution up to this is ordinary, and causes no warning.
inline constexpr double usualRestitutionError = 0.12;
/// Pictures show the marks within this multiple of the longest segment's duration, so that the
/// marks which were not fitted can be seen too.
inline constexpr double picturedDurations = 3;

}  // namespace locus::fit
