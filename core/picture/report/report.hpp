#pragma once

#include "core/picture/draw/printed_page.hpp"
#include "core/scene/lab/lab_results.hpp"

namespace locus {

/// What a student hands in: a summary, a page for each shot, the graph and the notes. With the
/// answer hidden it has only the marks. For the work of several authors it is the marker's instead:
/// the graph, a row for each recording, and a frame of each video.
Printout makeReport(const LabWork& lab, const LabResults& results,
                    const std::optional<Setup>& model);

}  // namespace locus
