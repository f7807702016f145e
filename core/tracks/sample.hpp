#pragma once

#include <string>

namespace locus {

/// A simulated air-table shot with tracking noise, laid out as Tracker exports it and labelled as
/// simulated.
std::string sampleTracks();

}  // namespace locus
