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
  std::optional<std::size_t> secondTime;  ///< The second puck's time, as in t1,x1,y1,t2,x2,y2.
  std::optional<std::size_t> frame;       ///< It is used only if there is no time.
  std::vector<std::array<std::size_t, 2>> positions;  ///< One or two pucks' x and y.

  /// Names a column for the user, as in "x1 (column 2)".
  [[nodiscard]] std::string describe(std::size_t column) const;
  [[nodiscard]] std::optional<double> scale(std::size_t column) const;
};

Columns chooseColumns(const TextTable& table, const std::string& name, const ReadingHints& hints);

}  // namespace locus
