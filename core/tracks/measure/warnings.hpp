#pragma once

#include "core/tracks/measure/totals.hpp"

namespace locus {

/// Says what is doubtful about a result, each time with its likeliest cause.
void addWarnings(Measurement& result, const Totals& totals);

}  // namespace locus
