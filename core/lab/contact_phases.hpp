#pragma once

#include <vector>

#include "core/lab/phase.hpp"
#include "core/lab/setup.hpp"
#include "core/lab/touch.hpp"

namespace locus {

/// The contact that begins at `touch`, and all that follows it. Snapshots inside the contact are
/// part-steps of the integrator itself, so watching a shot never changes it.
std::vector<Phase> phasesFromTouch(const Setup& setup, double offset, const Touch& touch);

}  // namespace locus
