#pragma once

#include <optional>

#include "core/video/locate.hpp"

namespace locus {

/// The disc near `guess`, to a fraction of a pixel; nothing if what is there is not round. Its
/// centre is the point about which its outline is symmetric, so blur does not move it.
std::optional<SeenDisc> fitOutline(const SeenDisc& guess, const AlignedFrame& frame,
                                   const Image& background, Shadows shadows);

/// The plainest circle in the frame that lies around `place`, or nearly so. It needs no background.
SeenDisc discUnder(Vec2 place, const AlignedFrame& frame);

}  // namespace locus
