#pragma once

#include "core/tables/table.hpp"
#include "core/tracks/measured_files.hpp"

namespace locus {

/// One row for each measured shot.
void writeMeasurements(TextSink& out, TableFormat format, const MeasuredFiles& work);

}  // namespace locus
