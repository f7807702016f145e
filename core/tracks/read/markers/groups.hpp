#pragma once

#include <vector>

#include "core/tracks/read/markers/rigid_body.hpp"

/// Sorts markers into the bodies that carry them.
namespace locus {

/// Whether two markers keep their distance throughout. Those on pucks that stick do so only after
/// the hit.
bool areOnOneBody(const MarkerTrack& a, const MarkerTrack& b);

/// The bodies that move, in the file's order. Markers that are seldom seen are left out.
std::vector<MarkerGroup> movingGroups(const MarkerSet& recording);

/// The two groups that come clearly closer to each other than any others do, or else all of them.
std::vector<MarkerGroup> collidingGroups(std::vector<MarkerGroup> groups);

}  // namespace locus
