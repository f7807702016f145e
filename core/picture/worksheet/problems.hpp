#pragma once

#include <set>

#include "core/scene/settings/settings.hpp"

namespace locus {

enum class ProblemKind : std::uint8_t { Angle, UnknownMass, WasItElastic };

constexpr auto choiceNames(ProblemKind /*type*/) {
  return std::to_array<std::string_view>({"angle", "mass", "energy"});
}

using ProblemKinds = std::set<ProblemKind>;

/// From one or more names parted by commas. Refuses any other text, naming `place`.
ProblemKinds readKinds(std::string_view text, const std::string& place);
std::string writeKinds(const ProblemKinds& kinds);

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
/// They take `kinds` in turn. Of each two on the angle, one has a right angle; of each two on
/// energy, one is elastic. Refuses settings whose dots could not be measured with a ruler.
std::vector<Problem> makeProblems(const Settings& settings, const ProblemKinds& kinds,
                                  std::size_t count, std::uint64_t seed);

}  // namespace locus
