#pragma once

#include "core/tables/table.hpp"
#include "core/tracks/measured_files.hpp"

namespace locus {

/// One row for each measured shot.
void writeMeasurements(TextSink& out, TableFormat format, const MeasuredFiles& work);

/// Every mark of every track as CSV, which reads back as the same recording.
void writeTracks(TextSink& out, const Recording& recording);

}  // namespace locus
