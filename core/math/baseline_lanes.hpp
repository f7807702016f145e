#pragma once

#include <array>
#include <concepts>

#include "core/math/vec2.hpp"

#if defined(__x86_64__) || defined(__aarch64__)
#include "core/math/lanes.hpp"
#endif

namespace locus {

/// Vector lanes that every processor of this kind has, and so need no choice at run time.
#if defined(__x86_64__)
using BaselineLanes = Lanes<xsimd::sse2, 2>;
#elif defined(__aarch64__)
using BaselineLanes = Lanes<xsimd::neon64, 2>;
#else
using BaselineLanes = double;
#endif

template <class Real>
inline constexpr std::size_t widthOf = Real::width;
template <>
inline constexpr std::size_t widthOf<double> = 1;

/// The number or vector whose lane i is `valueOf(i)`.
template <class Real, class ValueOf>
auto gathered(const ValueOf& valueOf) {
  if constexpr (std::same_as<Real, double>) {
    return valueOf(0);
  } else if constexpr (std::same_as<decltype(valueOf(0)), Vec2>) {
    return Vector<Real>{Real::gather([&](std::size_t i) { return valueOf(i).x; }),
                        Real::gather([&](std::size_t i) { return valueOf(i).y; })};
  } else {
    return Real::gather(valueOf);
  }
}

template <class Real>
std::array<double, widthOf<Real>> lanesOf(const Real& value) {
  if constexpr (std::same_as<Real, double>) {
    return {value};
  } else {
    std::array<double, widthOf<Real>> lanes{};
    value.store(lanes.data());
    return lanes;
  }
}

}  // namespace locus
