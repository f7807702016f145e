#pragma once

#include "core/tracks/fit/conservation.hpp"
#include "core/tracks/fit/measurement.hpp"

namespace locus::fit {

/// Appends a warning for each doubtful part of an otherwise complete measurement.
void addWarnings(Measurement& result, const Conservation& totals);

}  // namespace locus::fit
