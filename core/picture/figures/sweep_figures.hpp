#pragma once

#include "core/picture/draw/canvas.hpp"
#include "core/picture/draw/page.hpp"
#include "core/picture/figures/figure_table.hpp"
#include "core/picture/picture.hpp"
#include "core/shot/sweep_results.hpp"
#include "core/shot/timeline.hpp"

namespace locus {

/// The figure that `look` names.
Picture drawFigure(const SweepResults& results, const Cursor& cursor, const Appearance& look);

/// Opens the page of a sweep's figure, with a warning if its shots are unstable.
Rect openSweepPage(Canvas& canvas, const Appearance& look, const Setup& setup);

/// A comparison is drawn with this opacity, and with a dashed line in the legend.
inline constexpr double comparedOpacity = 0.5;
void addComparisons(std::vector<LegendEntry>& entries, const Sweep& sweep, const Theme& theme);

/// How much of a shot is played in this figure.
inline Timeline::Span spanOf(const Figure& figure) {
  return figure.extent == Extent::Contact ? Timeline::Span::Contact : Timeline::Span::WholeShot;
}

}  // namespace locus
