#pragma once

#include "core/tracks/read/columns.hpp"

namespace locus {

/// Reads a track for each marker in a table, in each of its blocks and runs. A marker that
/// was never seen has a track with no marks.
Recording readRows(const TextTable& table, const Columns& columns, const ReadingHints& hints);

}  // namespace locus
