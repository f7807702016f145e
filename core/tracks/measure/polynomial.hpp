#pragma once

#include <span>

#include "core/tracks/read/track.hpp"

namespace locus::fit {

/// One term of a fit: a polynomial in time, multiplied by a coefficient for x and one for y.
struct Term {
  Vec2 coefficient;
  double value = 0;             ///< The polynomial at the time of the first mark.
  double firstDerivative = 0;   ///< Its first derivative at that time.
  double secondDerivative = 0;  ///< Its second derivative at that time.
};

/// A least-squares cubic, written in polynomials that are orthonormal over the marks' times. The
/// coefficients are then uncorrelated, and each has the standard deviation of one mark, so a term
/// can be tested against the noise and dropped without fitting the others again.
struct CubicFit {
  Term constant;
  Term linear;
  Term quadratic;
  Term cubic;
  double residualSumOfSquares = 0;
};

/// The number of terms in a cubic, which is also the number of marks that determine one.
inline constexpr std::size_t cubicTerms = 4;

/// Fits the displacement from the first mark as a function of time. There must be at least one
/// mark. Terms that there are too few marks to determine are zero.
CubicFit fitCubic(std::span<const TrackPoint> marks);

}  // namespace locus::fit
