#pragma once

#include "core/picture/picture.hpp"
#include "core/picture/study.hpp"

namespace locus {

/// The figure that `look` names.
Picture drawFigure(const Study& study, const Cursor& cursor, const Appearance& look);

/// The loci of one shot, and its angles.
Picture shotFigure(const Study& study, const Cursor& cursor, const Appearance& look);

/// The loci of the whole sweep laid over each other.
Picture fanFigure(const Study& study, const Cursor& cursor, const Appearance& look);

/// Both angles and the separation against offset.
Picture anglesFigure(const Study& study, const Cursor& cursor, const Appearance& look);

/// The momentum triangle in its circle.
Picture velocitiesFigure(const Study& study, const Cursor& cursor, const Appearance& look);

/// Force and energy through the contact.
Picture forceFigure(const Study& study, const Cursor& cursor, const Appearance& look);

/// Error against step for each integrator.
Picture convergenceFigure(const Study& study, const Appearance& look);

}  // namespace locus
