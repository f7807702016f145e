#pragma once

#include <span>

#include "core/picture/picture.hpp"
#include "core/tracks/fit/measurement.hpp"

namespace locus {

/// The measured dots, the fits and the angles, over the ideal shot at the same cut.
Picture measuredShotFigure(const Measurement& shot, const Appearance& look);

/// Measured angles against offset, with error bars, over the theory.
Picture measuredAnglesFigure(std::span<const Measurement> shots, const Appearance& look);

}  // namespace locus
