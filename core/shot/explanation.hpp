#pragma once

#include <optional>
#include <string>

#include "core/shot/verification.hpp"

namespace locus {

/// Figures and the window show a separation to this many decimals.
inline constexpr int shownDecimals = 3;

/// Whether a separation reads as 90 to the digits shown.
bool readsAsRightAngle(Angle separation);

/// One of a verification's causes in plain words, with its figures and what to try.
std::string explain(MissCause cause, const Verification& result, const Setup& ofSweep);

/// One line on why a shot does not read as 90 degrees; nothing if it does, or has no angle.
std::optional<std::string> whyNotRightAngle(const Setup& setup, const Shot& shot);

/// One line that labels shots which run only because the user allowed them to be unstable.
std::optional<std::string> whyUnstable(const Setup& setup);

/// How far friction turns the target from where it would leave without, anticlockwise positive.
std::optional<Angle> throwOf(const Setup& setup, const Shot& shot);

/// One line on what happens after a hit on cloth.
std::optional<std::string> whatTheClothDoes(const Setup& setup, const Shot& shot);

}  // namespace locus
