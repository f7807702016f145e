#pragma once

#include <span>

#include "core/picture/draw/canvas.hpp"
#include "core/picture/figures/figure_table.hpp"
#include "core/picture/picture.hpp"
#include "core/tracks/fit/model_fit.hpp"
#include "core/tracks/measure/measurement.hpp"
#include "core/tracks/measured_files.hpp"

namespace locus {

/// What the figures of recordings are drawn from.
struct ShownRecordings {
  std::span<const Measurement> shots;  ///< Only the figure `tracks` can do without any.
  std::size_t shown = 0;               ///< For the figures of one shot.
  const RecordedFile* file = nullptr;  ///< The one that is shown.
  std::optional<Setup> model = {};
  const ModelFit* fit = nullptr;  ///< Null if none has been made yet.

  [[nodiscard]] const Measurement& shot() const { return shots[shown]; }
};

/// A row of cells across the room. The first is `firstShare` of its width, and the others are
/// equal.
void writeRow(Canvas& canvas, Rect& room, Color color, std::span<const std::string> cells,
              double firstShare);

/// For a class: the angles, a summary, and a page for each recording with its numbers and warnings.
std::vector<Picture> classReport(const MeasuredFiles& work, const std::optional<Setup>& model,
                                 const Appearance& look);

}  // namespace locus
