#pragma once

#include <span>

#include "core/tracks/read/track.hpp"

namespace locus::fit {

/// Estimates the standard deviation of one coordinate from the median third difference, which is
/// unaffected by constant acceleration or a few kinks. Returns 0 for fewer than four marks.
double estimateNoise(std::span<const TrackPoint> marks);

/// The standard deviation caused by rounding the marks to a grid, such as whole pixels, or 0 if
/// they lie on no grid. In steady motion this error is a slow sawtooth, which `estimateNoise`
/// mostly misses.
double quantisationNoise(std::span<const TrackPoint> marks, double contactDistance);

}  // namespace locus::fit
