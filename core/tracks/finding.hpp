#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/error.hpp"

namespace locus {

/// What can be wrong with a recording. A cause stands before those that it can lead to, so the
/// first that was found is the one to mend.
enum class Cause : std::uint8_t {
  Unreadable,
  Unanswered,
  BallsNotFound,
  Miss,
  FailedTracking,
  FewFrames,
  Tilt,
  SwappedBalls,
  UnknownCentre,
  WrongMasses,
  WrongRadii,
  ImpossibleRestitution,
  UnknownMotion,
  Pushed,
  MomentumFarOff,
  MomentumChanges,
  EnergyRises,
  UncertainAngle,
  UncertainRestitution,
  None  ///< For a remark that casts no doubt on the result.
};

struct Finding {
  Cause cause = Cause::None;
  std::string detail;  ///< With the measured values, and the flag that would help.
};

using Findings = std::vector<Finding>;

/// The details of the findings that make a result doubtful.
Warnings warningsIn(const Findings& findings);
/// The details of the others.
std::vector<std::string> notesIn(const Findings& findings);

enum class Quality : std::uint8_t { Good, Doubtful, Redo };

constexpr auto choiceNames(Quality /*type*/) {
  return std::to_array<std::string_view>({"good", "doubtful", "redo"});
}

/// The quality in the current language.
std::string labelOf(Quality quality);

/// What the window and the page offer as a button.
enum class Remedy : std::uint8_t { None, MarkCorners, PointAtBalls };

/// In a student's words, with no flags.
struct Verdict {
  Quality quality = Quality::Good;
  std::string reason;
  std::string advice;
  Remedy remedy = Remedy::None;
};

/// The worst quality among the findings, with the first cause as its reason.
Verdict verdictOn(const Findings& findings);

}  // namespace locus
