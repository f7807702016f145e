#pragma once

#include <array>
#include <cstddef>

#include "core/math/real.hpp"

namespace locus {

/// A polynomial, with its coefficients from the constant term up. It serves as a Taylor series in
/// the fraction of a step, from 0 to 1.
template <class Value, std::size_t Terms>
struct Series {
  std::array<Value, Terms> terms;

  Value& operator[](std::size_t power) { return terms[power]; }
  const Value& operator[](std::size_t power) const { return terms[power]; }

  template <class Real>
  [[nodiscard]] Value at(const Real& x) const {
    Value sum = terms.back();
#pragma GCC unroll 16
    for (std::size_t i = Terms - 1; i > 0; --i) sum = sum * x + terms[i - 1];
    return sum;
  }

  [[nodiscard]] Series<Value, Terms - 1> derivative() const {
    Series<Value, Terms - 1> slope;
#pragma GCC unroll 16
    for (std::size_t i = 1; i < Terms; ++i) slope[i - 1] = terms[i] * static_cast<double>(i);
    return slope;
  }

  /// The mean of the polynomial between 0 and x.
  template <class Real>
  [[nodiscard]] Value meanUpTo(const Real& x) const {
    Series mean;
#pragma GCC unroll 16
    for (std::size_t i = 0; i < Terms; ++i) mean[i] = terms[i] * (1 / static_cast<double>(i + 1));
    return mean.at(x);
  }

  /// Divides by x in the chosen lanes. That removes a root at zero, whose term is only rounding.
  template <class Mask>
  void deflate(const Mask& where) {
    if (!any(where)) return;
    for (std::size_t i = 0; i < Terms; ++i)
      terms[i] = select(where, i + 1 < Terms ? terms[i + 1] : Value(0.0), terms[i]);
  }
};

/// Where a series that is negative at `end` falls through zero, by Newton's method within a
/// bracket. Lanes that are not `wanted` get infinity.
template <class Real, std::size_t Terms>
Real rootBefore(const Series<Real, Terms>& curve, const Real& end, const MaskOf<Real>& wanted) {
  // Newton's method squares the error, so after a correction this small only rounding is left.
  constexpr double lastCorrection = 1e-8;
  constexpr int mostIterations = 60;
  if (!any(wanted)) return infinity;
  const Real zero = 0.0;
  const Series<Real, Terms - 1> slope = curve.derivative();
  const auto startsAbove = curve[0] > zero;
  Real low = zero;
  Real high = end;
  Real x = end * select(startsAbove, curve[0] / (curve[0] - curve.at(end)),
                        select(curve[1] < zero, zero, Real(0.5)));
  MaskOf<Real> searching = wanted && (startsAbove || !(curve[1] < zero));
  for (int i = 0; i < mostIterations && any(searching); ++i) {
    const Real value = curve.at(x);
    low = select(value > zero, x, low);
    high = select(value > zero, high, x);
    const Real next = x - value / slope.at(x);
    const auto found = abs(next - x) < end * lastCorrection;
    x = select(searching, select(found || (next > low && next < high), next, (low + high) * 0.5),
               x);
    searching = searching && !found;
  }
  return select(wanted, lesser(greater(x, zero), end), Real(infinity));
}

/// The first place up to `end` at which a series falls through zero, or else infinity. The series
/// may have one turning point there.
template <class Real, std::size_t Terms>
Real firstFall(const Series<Real, Terms>& curve, const Real& end, const MaskOf<Real>& wanted) {
  if (!any(wanted)) return infinity;
  const Real zero = 0.0;
  const auto endsBelow = curve.at(end) < zero;
  Real below = select(endsBelow, end, Real(infinity));
  if (const auto mayDip = wanted && !endsBelow && curve[0] > zero && curve[1] < zero; any(mayDip)) {
    Series<Real, Terms - 1> fall = curve.derivative();
    for (Real& term : fall.terms) term = -term;
    const auto dips = mayDip && fall.at(end) < zero;
    if (any(dips)) {
      const Real dip = lesser(rootBefore(fall, end, dips), end);
      below = select(dips && curve.at(dip) < zero, dip, below);
    }
  }
  return rootBefore(curve, lesser(below, end), wanted && below < Real(infinity));
}

}  // namespace locus
