#pragma once

#include "core/scene/lab/lab_results.hpp"
#include "core/tables/table.hpp"
#include "core/tracks/measured_files.hpp"

namespace locus {

/// One row for each measured shot.
void writeMeasurements(TextSink& out, TableFormat format, const MeasuredFiles& work);

/// Every mark of every track as CSV, which reads back as the same recording.
void writeTracks(TextSink& out, const Recording& recording, TableFormat format = TableFormat::Csv);

/// For marking: one row for each recording or chosen hit, failures included.
void writeSummary(TextSink& out, TableFormat format, const LabResults& results);

}  // namespace locus
