#pragma once

#include "core/lab/sweep_results.hpp"
#include "core/picture/picture.hpp"

namespace locus {

/// The figure that `look` names.
Picture drawFigure(const SweepResults& results, const Cursor& cursor, const Appearance& look);

/// The loci of one shot, and its angles.
Picture shotFigure(const SweepResults& results, const Cursor& cursor, const Appearance& look);

/// The loci of the whole sweep laid over each other.
Picture fanFigure(const SweepResults& results, const Cursor& cursor, const Appearance& look);

/// Both angles and the separation against offset.
Picture anglesFigure(const SweepResults& results, const Cursor& cursor, const Appearance& look);

/// The momentum triangle in its circle.
Picture velocitiesFigure(const SweepResults& results, const Cursor& cursor, const Appearance& look);

/// Force and energy through the contact.
Picture forceFigure(const SweepResults& results, const Cursor& cursor, const Appearance& look);

/// Error against step for each integrator.
Picture convergenceFigure(const SweepResults& results, const Appearance& look);

}  // namespace locus
