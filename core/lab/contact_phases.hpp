#pragma once

#include "core/lab/phase.hpp"
#include "core/lab/setup.hpp"
#include "core/lab/touch.hpp"

namespace locus {

/// The contact that begins at `touch`, and the flight after it. Snapshots inside the contact are
/// part-steps of the integrator itself, so watching a shot never changes it.
std::array<Phase, 2> phasesFromTouch(const Setup& setup, double offset, const Touch& touch);

}  // namespace locus
