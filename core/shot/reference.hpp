#pragma once

// The reference solution of a shot: what theory says that its setup should give.

#include <cstdint>
#include <optional>

#include "core/shot/shot.hpp"
#include "core/shot/theory.hpp"

namespace locus {

/// Whether a shot at `offset` should scatter, which is when it is neither a miss nor head-on.
bool shouldScatter(const Setup& setup, double offset);

/// A check needs every digit. A caption needs fewer and a curve only a few, which is much quicker.
enum class Accuracy : std::uint8_t { ForChecks, ForCaptions, ForPictures };

/// Nothing unless the shot should scatter.
std::optional<theory::Prediction> referenceSolution(const Setup& setup, double offset,
                                                    Accuracy accuracy = Accuracy::ForChecks);

/// What rigid balls of the same masses and restitution would do, at an offset that should scatter.
theory::Prediction rigidTheory(const Setup& setup, double offset);

/// The limit of theory on the striker's angle, for a heavier striker on a smooth, elastic ball at
/// rest.
std::optional<Angle> greatestDeflection(const Setup& setup);

/// About the largest error in a direction of the reference solution itself.
Angle referenceError(const Setup& setup);

/// The worse of the two balls' errors in direction; nothing for a shot that did not scatter.
std::optional<Angle> directionError(const Shot& shot, const theory::Prediction& expected);

}  // namespace locus
