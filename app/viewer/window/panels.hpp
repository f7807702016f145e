#pragma once

#include "app/viewer/viewer.hpp"

namespace locus {

/// Lays out one frame of every control, and passes what the user does on to the viewer.
void showPanels(Viewer& viewer, const Layout& layout);

/// What each kind of lab adds to the panel at the left, and to the two rows of the bar below.
void showControls(SweepLab& lab);
void showTransport(SweepLab& lab);
void showControls(SceneLab& lab);
void showTransport(SceneLab& lab);
void showControls(TrackLab& lab);
void showTransport(TrackLab& lab);

void showCentreSwitch(Lab& lab);

/// Contact law, stiffness, restitution, integrator and step.
void showPhysics(Lab& lab, const Integrator& integrator, double step);

}  // namespace locus
