#pragma once

#include "core/tracks/measure/measurement.hpp"

namespace locus::fit {

/// Divides the difference between 90 degrees and the `measured` separation among its causes.
/// `result` must already hold the collision, the masses and the restitution.
Shortfall attributeShortfall(const Measurement& result, Angle measured);

}  // namespace locus::fit
