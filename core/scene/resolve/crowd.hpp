#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/scene/resolve/placed_balls.hpp"
#include "core/scene/scene.hpp"

namespace locus {

/// A crowd's balls within `region`, clear of each other, of `others` and of wall segments unless it
/// allows overlap. Refuses a crowd that does not fit, naming `place`.
std::vector<Ball> placeCrowd(const Crowd& crowd, const Rect& region, const PlacedBalls& others,
                             const Walls& walls, const std::string& place);

}  // namespace locus
