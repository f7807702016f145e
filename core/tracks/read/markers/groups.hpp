#pragma once

#include <vector>

#include "core/tracks/read/markers/rigid_body.hpp"

/// Sorts the markers of one run into the bodies that carry them, and what is no body at all.
namespace locus {

/// Whether two markers keep their distance throughout. Those on pucks that stick do so only after
/// the hit.
bool areOnOneBody(const Track& a, const Track& b);

/// Those that travel a fair share of the way that the furthest does.
MarkerGroup movingAmong(MarkerGroup markers);

/// The bodies, in the file's order. A marker that rests is a body of its own. What is left out is
/// noted in `warnings`.
std::vector<MarkerGroup> bodiesAmong(const MarkerGroup& markers, Warnings& warnings);

/// A marker on the other body that comes closest to this one, or null.
const Track* nearestTo(const MarkerGroup& body, const std::vector<MarkerGroup>& bodies);

}  // namespace locus
