#pragma once

#include "app/viewer/viewer.hpp"
#include "app/viewer/window/widgets.hpp"

namespace locus {

/// Lays out one frame of every control, and passes what the user does on to the viewer.
void showPanels(Viewer& viewer, Widgets& widgets, const Layout& layout);

}  // namespace locus
