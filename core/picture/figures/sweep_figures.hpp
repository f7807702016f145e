#pragma once

#include "core/lab/sweep_results.hpp"
#include "core/lab/timeline.hpp"
#include "core/picture/draw/canvas.hpp"
#include "core/picture/draw/page.hpp"
#include "core/picture/picture.hpp"

namespace locus {

/// The figure that `look` names.
Picture drawFigure(const SweepResults& results, const Cursor& cursor, const Appearance& look);

/// Opens the page of a sweep's figure, with a warning if its shots are unstable.
Rect openSweepPage(Canvas& canvas, const Appearance& look, const Setup& setup);

/// A comparison is drawn with this opacity, and with a dashed line in the legend.
inline constexpr double comparedOpacity = 0.5;
void addComparisons(std::vector<LegendEntry>& entries, const Sweep& sweep, const Theme& theme);

/// How much of a shot is played in this figure.
inline Timeline::Span spanOf(Figure figure) {
  return figure == Figure::CloseUp ? Timeline::Span::Contact : Timeline::Span::WholeShot;
}

/// The loci of one shot, and its angles.
Picture shotFigure(const SweepResults& results, const Cursor& cursor, const Appearance& look);

/// The loci of the whole sweep laid over each other.
Picture fanFigure(const SweepResults& results, const Cursor& cursor, const Appearance& look);

/// Both angles and the separation against the number that is swept.
Picture anglesFigure(const SweepResults& results, const Cursor& cursor, const Appearance& look);

/// The momentum triangle in its circle.
Picture velocitiesFigure(const SweepResults& results, const Cursor& cursor, const Appearance& look);

/// Force and energy through the contact.
Picture forceFigure(const SweepResults& results, const Cursor& cursor, const Appearance& look);

/// Each ball's speed, momentum and energy, before and after.
Picture barsFigure(const SweepResults& results, const Cursor& cursor, const Appearance& look);
/// The contact itself: the overlap, the spring and the two forces.
Picture closeUpFigure(const SweepResults& results, const Cursor& cursor, const Appearance& look);
/// Error against step for each integrator.
Picture convergenceFigure(const SweepResults& results, const Appearance& look);

}  // namespace locus
