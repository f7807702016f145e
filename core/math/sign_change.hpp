#pragma once

#include "core/math/real.hpp"

namespace locus {

/// Two places, and a function's values there: it is negative at `high`, and not at `low`.
template <class Real>
struct Bracket {
  Real low, atLow, high, atHigh;
};

/// A place at most `tolerance` past where a function turns negative, by the Illinois method (Dowell
/// and Jarratt, 1971). While the value at `low` is not positive the bracket is halved, so a root at
/// `low` itself is passed over. Lanes that are not `wanted` give `high`.
template <class Real, class Function>
Real signChange(const Function& function, Bracket<Real> around, const Real& tolerance,
                MaskOf<Real> wanted) {
  constexpr int mostTrials = 100;  // Only a function that is not a number needs so many.
  auto& [low, atLow, high, atHigh] = around;
  const Real zero = 0.0;
  Real last = zero;  // The value at the trial before.
  for (int i = 0; i < mostTrials; ++i) {
    wanted = wanted && high - low > tolerance;
    if (!any(wanted)) break;
    const Real part = select(atLow > zero, atLow / (atLow - atHigh), Real(0.5));
    const Real trial =
        lesser(greater(low + (high - low) * part, low + tolerance * 0.5), high - tolerance * 0.5);
    const Real value = function(select(wanted, trial, zero));
    const MaskOf<Real> isPast = value < zero;
    // An end that stays twice in a row counts for half, which draws the next trial towards it.
    const Real weight =
        select((isPast && last < zero) || (!isPast && last > zero), Real(0.5), Real(1.0));
    atLow = select(isPast, atLow * weight, value);
    atHigh = select(isPast, value, atHigh * weight);
    low = select(wanted && !isPast, trial, low);
    high = select(wanted && isPast, trial, high);
    last = value;
  }
  return high;
}

}  // namespace locus
