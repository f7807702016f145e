#pragma once

#include <span>

#include "core/picture/picture.hpp"
#include "core/tracks/fit/measurement.hpp"
#include "core/tracks/measured_files.hpp"
#include "core/tracks/model/model_fit.hpp"

namespace locus {

/// The measured dots, the fits and the angles, over the ideal shot at the same cut.
Picture measuredShotFigure(const Measurement& shot, const Appearance& look);

/// Measured angles against offset, with error bars, over the theory.
Picture measuredAnglesFigure(std::span<const Measurement> shots, const Appearance& look);

/// Predicted against measured separations, beside those of the same model without friction.
Picture fitFigure(std::span<const Measurement> shots, const ModelFit& fit, const Appearance& look);

/// For a class: the angles, a summary, and a page for each recording with its numbers and warnings.
std::vector<Picture> classReport(const MeasuredFiles& work, const Appearance& look);

}  // namespace locus
