#pragma once

#include "core/scene/settings/settings.hpp"

namespace locus {

enum class ProblemKind : std::uint8_t { Angle, UnknownMass, WasItElastic };

/// Evenly timed dots along a straight path, in centimetres on the paper from the target's starting
/// place.
struct DotRow {
  std::vector<Vec2> dots;

  [[nodiscard]] double intervals() const { return static_cast<double>(dots.size() - 1); }
  [[nodiscard]] Vec2 span() const { return dots.back() - dots.front(); }
};

/// One simulated shot for students to measure.
struct Problem {
  ProblemKind kind{};
  Setup setup;
  Shot shot;
  double unitsPerCentimetre = 0;
  double dotInterval = 0;
  DotRow incoming;
  DotRow striker;  ///< After the hit.
  DotRow target;
};

/// The part of the paper that a problem's dots may cover, in the centimetres of `DotRow`.
inline constexpr Rect problemArea{{-7, -4.3}, {10, 4.3}};

/// Different problems that vary the shot of `settings`, the same for a seed on every platform.
/// Refuses settings whose dots could not be measured with a ruler.
std::vector<Problem> makeProblems(const Settings& settings, std::size_t count, std::uint64_t seed);

}  // namespace locus
