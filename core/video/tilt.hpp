#pragma once

#include <optional>
#include <string>

#include "core/tracks/finding.hpp"
#include "core/video/link.hpp"

namespace locus {

/// The discs that are whole, and too slow to be blurred.
std::vector<SeenDisc> sharpDiscsOf(const Trace& ball);

/// Says so if the shapes of the balls or of the sheet show that the camera was not square to the
/// table.
std::optional<Finding> findTilt(std::span<const Trace* const> balls,
                                const std::optional<std::array<Vec2, 4>>& sheet);

/// As --corners takes them.
std::string cornersText(const std::array<Vec2, 4>& corners);

}  // namespace locus
