#pragma once

#include "core/scene/lab/lab_results.hpp"

namespace locus {

/// Sets `sameAs` for each recording that has the marks of another, or of locus's own sample, and
/// adds that to its shots' notes. A video is recognised even if it has been encoded anew.
void findDuplicates(LabResults& results);

}  // namespace locus
