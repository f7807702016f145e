#pragma once

#include <memory>

#include "core/tracks/measured_files.hpp"
#include "core/video/footage.hpp"

namespace locus {

/// Whether a trace has a mark on the ball at `pointer`, in that very frame.
bool isFollowed(const Footage& footage, const TrackPoint& pointer);

/// The traces that are balls, or that the user pointed at, as tracks with y up. They are in pixels,
/// unless a radius sets the scale.
Recording recordingOf(const std::shared_ptr<const Footage>& footage, const Reading& reading);

}  // namespace locus
