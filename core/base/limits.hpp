#pragma once

#include <cstddef>

/// Bounds on input, well above real use. docs/reference.md lists them for users.
namespace locus::limits {

/// Physical quantities stay in this range, so that their products stay within a double's.
inline constexpr double smallest = 1e-40;
inline constexpr double largest = 1e40;
/// A soft contact would need infinite damping for a restitution of 0.
inline constexpr double leastSoftRestitution = 1e-3;

/// Far beyond any real surface, and any real ball.
inline constexpr double friction = 100;
inline constexpr double leastInertia = 0.01;
inline constexpr double roll = 100;
inline constexpr std::size_t wallSegments = 1000;
inline constexpr std::size_t pockets = 100;
/// In one shot on a table that is kept whole, and the shots of a sweep of those.
inline constexpr std::size_t tableHits = 200'000;
inline constexpr std::size_t tableShots = 100'000;

inline constexpr double shots = 1e8;
inline constexpr double stepsPerContact = 1e7;
inline constexpr double stepsPerSweep = 2e10;
inline constexpr double dotsPerLocus = 1e5;
inline constexpr double dotsPerRun = 1e8;
inline constexpr double rows = 1e9;

inline constexpr double balls = 2e6;
/// Between rigid balls that can rest on each other. Beyond it, rounding swamps the lighter one.
inline constexpr double rigidMassRatio = 1e10;
inline constexpr double stepsPerRun = 1e9;
inline constexpr double ballStepsPerRun = 1e12;
inline constexpr std::size_t nearbyPairs = 20'000'000;

inline constexpr int narrowestImage = 160;
inline constexpr int lowestImage = 90;
inline constexpr int longestImageSide = 8192;
inline constexpr double frames = 1e4;
inline constexpr std::size_t titleLetters = 200;
inline constexpr std::size_t sentenceLetters = 600;
inline constexpr std::size_t noteLetters = 2000;
inline constexpr std::size_t nameLetters = 24;
inline constexpr std::size_t comparisons = 4;
inline constexpr double problems = 100;
inline constexpr double threads = 256;

inline constexpr std::size_t sceneBytes = std::size_t{16} << 20U;
inline constexpr std::size_t sceneValues = 2'000'000;
inline constexpr std::size_t sceneNesting = 16;
inline constexpr std::size_t trackBytes = std::size_t{256} << 20U;
inline constexpr std::size_t trackRows = 4'000'000;
inline constexpr std::size_t trackColumns = 1000;
inline constexpr std::size_t markers = 1000;
inline constexpr std::size_t movingMarkers = 32;
/// Close approaches in one recording. Each takes a few milliseconds to fit.
inline constexpr std::size_t meetings = 5000;
inline constexpr double videoSeconds = 3600;
inline constexpr int lowestVideo = 64;  ///< Pixels.
inline constexpr std::size_t archiveEntries = 10'000;
/// In a class's folder or zip file, with the zip files inside it.
inline constexpr std::size_t submittedFiles = 10'000;
inline constexpr unsigned long long submittedVideoBytes = 50ULL << 30U;
inline constexpr unsigned long long submittedOtherBytes = 1ULL
                                                          << 30U;  ///< These are held in memory.
inline constexpr std::size_t sheets = 100;
inline constexpr std::size_t sheetCells = 2'000'000;
/// All that is unpacked from one archive, and again the text of all its sheets.
inline constexpr std::size_t unpackedBytes = std::size_t{64} << 20U;
inline constexpr int xmlDepth = 200;  ///< Workbooks and Tracker projects go about a dozen deep.
inline constexpr std::size_t xmlTags = 4'000'000;

}  // namespace locus::limits
