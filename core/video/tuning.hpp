#pragma once

#include <cstddef>

namespace locus::tracking {

// The video tracker's main thresholds. Brightness and contrast are in levels, from 0 to 255.

/// Frames are shrunk to this many pixels, which is 960x540. More would add time but no accuracy.
inline constexpr double workingPixels = 518'400;
/// The frames that are held at once. The last quarter of them begin the next stretch.
inline constexpr std::size_t heldBytes = 160'000'000;
inline constexpr std::size_t mostHeldFrames = 400;
/// Fewer frames than this cannot show a hit.
inline constexpr std::size_t leastFrames = 5;
/// Noise and compression change a pixel by up to this much from one frame to the next.
inline constexpr float usualFlicker = 8;
/// If half of the picture changes by more than this, a title or another scene has begun.
inline constexpr double cutChange = 24;
/// A frame repeats the one before if it changes by less than this fraction of what its neighbours
/// do.
inline constexpr double repeatChange = 0.12;
/// Its neighbours are this many frames each way, so a frame may stand one time more than this.
inline constexpr std::size_t mostRepeats = 5;

/// The camera has moved if following it mends this fraction of the picture's sharpest points, on
/// balance.
inline constexpr double movedShare = 0.03;

/// A shadow darkens the table by up to this fraction. That much darkening counts for
/// `shadowWeight`.
inline constexpr float shadowDepth = 0.3F;
inline constexpr float shadowWeight = 0.2F;
/// A pixel is of something on the table above this contrast, or above `noiseFactor` times the
/// median contrast.
inline constexpr double leastContrast = 12;
inline constexpr double noiseFactor = 4;
/// In working pixels. A smaller thing has no shape.
inline constexpr double leastRadius = 4.5;
/// The blobs that are examined in one frame: a pool table's balls, and as many parts of the player.
inline constexpr std::size_t mostBlobs = 32;
/// This fraction of a ball may be fainter than the rest. Its outline lies where the contrast has
/// fallen to `edgeLevel` of that.
inline constexpr double faintShare = 0.35;
inline constexpr double edgeLevel = 0.45;
/// An outline may miss its ellipse by this fraction of the radius, and by a quarter of a pixel.
inline constexpr double outlineError = 0.07;
/// The fractions of an outline that must fit an ellipse: for it to count at all, to be a ball's,
/// and to show the ball's exact centre and shape. A ball is round in the first fraction of its
/// frames.
inline constexpr double leastRoundness = 0.25;
inline constexpr double ballRoundness = 0.75;
inline constexpr double clearRoundness = 0.9;
/// A ball at rest looks longer than wide by less than this, even with its shadow or from a tilted
/// camera.
inline constexpr double ballStretch = 0.5;

/// New balls are sought in this many of the frames that are held at once.
inline constexpr std::size_t searchedFrames = 14;
/// The quality of a match that is taken at once where a ball is expected, and that of the poorest
/// that is taken after a wider search.
inline constexpr double plainMatch = 0.3;
inline constexpr double leastMatch = 0.1;
/// The frames for which a ball may be hidden.
inline constexpr std::size_t longestGap = 8;

/// A path is straight while it turns by less than the angle with this cosine, which is 20 degrees.
inline constexpr double straightCosine = 0.94;

}  // namespace locus::tracking
