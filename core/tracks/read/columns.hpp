#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/tracks/read/headings.hpp"
#include "core/tracks/read/text_table.hpp"

namespace locus {

/// The columns of one marker. They are counted from 0 here, and from 1 for users.
struct Source {
  std::size_t x = noColumn;
  std::size_t y = noColumn;
  std::size_t z = noColumn;
  std::size_t clock = noColumn;  ///< Without one, the rows are the frames.
  std::size_t angle = noColumn;
  std::string name = {};
  std::string run = {};
  /// A detector's box has its corner at x and y, and these columns for its width and height.
  std::optional<std::array<std::size_t, 2>> box = {};
};

/// The program that wrote a table, where its habits matter.
enum class Writer : std::uint8_t { Unknown, Spreadsheet, Kinovea, Locus };

/// Which of a table's columns hold what.
struct Columns {
  std::vector<Heading> headings;  ///< It is empty if the file has no headings.
  std::vector<Source> sources;
  bool countsFrames = false;        ///< Whether the clocks hold frames and not times.
  std::optional<double> frameRate;  ///< As the file gives it.
  std::size_t ball = noColumn;      ///< Says whose row this is, where each ball has its own.
  std::size_t run = noColumn;
  Writer writer = Writer::Unknown;
  bool areBalls = false;  ///< Whether each source is known to be a ball's centre.

  /// Names a column for the user, as in "x1 (column 2)".
  [[nodiscard]] std::string describe(std::size_t column) const;
  [[nodiscard]] std::optional<double> scale(std::size_t column) const;
  /// The first column with this name, or `noColumn`.
  [[nodiscard]] std::size_t named(std::string_view name) const;
  [[nodiscard]] TableHead headOf(const TextTable& table) const;
};

/// Goes by `told`, which is the value of --columns; or else by the headings, or else by the motion.
Columns chooseColumns(const TextTable& table, const std::optional<std::string>& told);

}  // namespace locus
