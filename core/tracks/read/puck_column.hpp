#pragma once

#include "core/tracks/read/columns.hpp"

namespace locus {

/// In a table with one row for each puck and frame, the column that says which puck a row is of.
std::optional<std::size_t> puckColumn(const TextTable& table, const Columns& columns);

}  // namespace locus
