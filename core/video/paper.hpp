#pragma once

#include "core/tracks/perspective.hpp"
#include "core/video/footage.hpp"

namespace locus {

/// The footage's sheet with its size, if its shape is that of A4 or Letter paper. The shape follows
/// from its corners in a nearly level view, and from the discs' roundness in a tilted one.
std::optional<SeenRectangle> paperIn(const Footage& footage, std::span<const Trace* const> balls);

}  // namespace locus
