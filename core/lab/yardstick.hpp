#pragma once

#include <optional>

#include "core/lab/shot.hpp"
#include "core/lab/theory.hpp"

namespace locus {

/// Whether a shot at `offset` should scatter: it is neither a miss nor head-on.
bool shouldScatter(const Setup& setup, double offset);

/// An oblique hit through a damped soft contact has no closed form; every other has.
bool hasTheory(const Setup& setup);

/// What rigid balls of the same masses and restitution would do, at an offset that should scatter.
theory::Prediction rigidTheory(const Setup& setup, double offset);

/// The right answer for a setup's shots: theory, or where there is none, `precise` at a quarter of
/// its usual step.
class Yardstick {
public:
  explicit Yardstick(const Setup& setup);

  /// Nothing unless the shot should scatter.
  [[nodiscard]] std::optional<theory::Prediction> at(double offset) const;

private:
  Setup setup_;
  Shooter finer_;
};

/// The worse of the two balls' errors in direction; nothing for a shot that did not scatter.
std::optional<Angle> directionError(const Shot& shot, const theory::Prediction& expected);

}  // namespace locus
