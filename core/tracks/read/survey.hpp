#pragma once

#include "core/tracks/read/columns.hpp"

/// What the numbers in a table show about its columns, where the headings do not say.
namespace locus {

/// The column that rises evenly at the left of the table, or the one that does beside a count of
/// frames; or else `noColumn`.
std::size_t evenClock(const TextTable& table);

/// The markers of motion capture: x, y and a steady height for each, after the clock. It is empty
/// if the table has some other layout.
std::vector<Source> levelTriples(const TextTable& table);

/// In a table with one row for each ball and frame, the column that says whose a row is.
std::size_t ballColumn(const TextTable& table, const Columns& columns);

/// Asks for --columns. It lists the columns, and offers those that move smoothly.
[[noreturn]] void askColumns(const TextTable& table, const Columns& columns,
                             const std::string& doubt);

}  // namespace locus
