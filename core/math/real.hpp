#pragma once

#include <cmath>
#include <limits>

/// The operations that generic physics needs of a number type, for plain `double`. `Lanes` gives
/// the same ones, to the same bits, for several numbers at once.
namespace locus {

using std::abs;
using std::sqrt;

inline constexpr double infinity = std::numeric_limits<double>::infinity();

/// What a comparison gives: for `double`, a `bool`.
template <class Real>
using MaskOf = decltype(Real() < Real());

constexpr double select(bool condition, double yes, double no) {
  return condition ? yes : no;
}

constexpr bool any(bool condition) {
  return condition;
}

template <class Real>
constexpr Real lesser(const Real& a, const Real& b) {
  return select(a < b, a, b);
}

template <class Real>
constexpr Real greater(const Real& a, const Real& b) {
  return select(a > b, a, b);
}

template <class Real>
constexpr Real square(const Real& value) {
  return value * value;
}

}  // namespace locus
