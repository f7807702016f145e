#pragma once

#include "core/tracks/measure/measurement.hpp"

namespace locus {

/// Explains why the measured separation is not 90 degrees.
Shortfall attributeShortfall(const Measurement& result);

}  // namespace locus
