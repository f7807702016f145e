#pragma once

#include "core/tracks/measure/conservation.hpp"
#include "core/tracks/measure/measurement.hpp"

namespace locus::fit {

/// Appends a warning for each doubtful part of an otherwise complete measurement.
void addWarnings(Measurement& result, const Conservation& totals);

}  // namespace locus::fit
