#pragma once

#include "core/tracks/read/columns.hpp"

namespace locus {

/// Reads a track for each marker in a table, in each of its blocks and runs.
Recording readRows(const TextTable& table, const Columns& columns, const ReadingHints& hints);

}  // namespace locus
