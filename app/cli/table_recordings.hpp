#pragma once

#include "app/cli/report.hpp"
#include "core/picture/picture.hpp"
#include "core/scene/lab/lab_results.hpp"

/// Recordings of whole shots on a table.
namespace locus {

/// `locus fit --table`.
ExitStatus fitWholeTable(const Arguments& arguments, Report& report);

/// The first measured run under the prediction of `model`, a scene with a table, whose stroke is
/// fitted to it.
Picture wholePrediction(const LabResults& results, const Scene& model, const Appearance& look);

}  // namespace locus
