#pragma once

#include <span>

#include "core/picture/figures/figure_table.hpp"
#include "core/picture/picture.hpp"
#include "core/tracks/fit/model_fit.hpp"
#include "core/tracks/measure/measurement.hpp"
#include "core/tracks/measured_files.hpp"

namespace locus {

/// What the figures of recordings are drawn from.
struct ShownRecordings {
  std::span<const Measurement> shots;  ///< There is at least one.
  std::size_t shown = 0;               ///< For the figures of one shot.
  const ModelFit* fit = nullptr;       ///< Null if none has been made yet.

  [[nodiscard]] const Measurement& shot() const { return shots[shown]; }
};

/// For a class: the angles, a summary, and a page for each recording with its numbers and warnings.
std::vector<Picture> classReport(const MeasuredFiles& work, const Appearance& look);

}  // namespace locus
