#pragma once

#include <array>
#include <optional>

#include "core/video/pixels.hpp"

namespace locus {

/// The corners of a plain four-sided patch around `inside`, such as a sheet of paper or a table's
/// cloth, if the image shows all of it. They run clockwise, and the first two span a longer side.
std::optional<std::array<Vec2, 4>> findSheet(const Image& image, Vec2 inside);

}  // namespace locus
