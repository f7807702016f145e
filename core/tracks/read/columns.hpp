#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "core/tracks/read/headings.hpp"
#include "core/tracks/read/text_table.hpp"

namespace locus {

/// Which of a table's columns hold what. They are counted from 0 here, and from 1 for users.
struct Columns {
  std::vector<Heading> headings;  ///< It is empty if the file has no headings.
  std::optional<std::size_t> time;
  std::optional<std::size_t> frame;                   ///< It is used only if there is no time.
  std::vector<std::array<std::size_t, 2>> positions;  ///< Each marker's x, and its y or `noColumn`.
  std::vector<std::size_t> clocks;  ///< Each marker's time or frame; empty if rows are counted.
  std::vector<std::size_t> angles;  ///< Each marker's own angle, or `noColumn`.
  std::vector<std::string> names;   ///< What --pucks calls each marker.

  /// Names a column for the user, as in "x1 (column 2)".
  [[nodiscard]] std::string describe(std::size_t column) const;
  [[nodiscard]] std::optional<double> scale(std::size_t column) const;
};

Columns chooseColumns(const TextTable& table, const std::string& name, const ReadingHints& hints);

}  // namespace locus
