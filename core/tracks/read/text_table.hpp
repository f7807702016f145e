#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/tracks/read/cells.hpp"

namespace locus {

/// One line of a file, with the text that follows it.
struct Line {
  std::string_view text;
  std::size_t number = 0;  ///< Lines are counted from 1.
  std::string_view rest;

  /// Moves to the next line. Returns false at the end of the file.
  bool next();
  [[nodiscard]] bool isComment() const;
};

inline constexpr std::size_t rowsShown = 5;

/// How a file's table is written, as far as its first rows show.
struct TextTable {
  std::string name;  ///< The file's, for messages.
  Separator separator{};
  DecimalMark decimal{};
  /// The rows of words just above the numbers, in order: names, and perhaps units.
  std::vector<std::vector<std::string>> headings;
  std::size_t headingLine = 0;
  Line firstRow;
  std::vector<Line> rows;  ///< The first rows of numbers.
  std::size_t width = 0;   ///< The number of cells in the widest row of numbers.
  /// The leading columns with nothing in them, as a spreadsheet leaves when a table starts at B2.
  std::size_t indent = 0;

  [[nodiscard]] bool isSpaced() const {
    return separator == Separator::Blanks || separator == Separator::SingleSpace;
  }

  /// The number in a cell, or the seconds in its timecode.
  [[nodiscard]] std::optional<double> readingIn(std::string_view cell) const;
  [[nodiscard]] TableHead headWith(std::vector<std::string> names) const;
};

[[noreturn]] void askDecimal(const std::string& doubt, const TableHead& head);

/// Works out how the table in `text` is written. `text` must outlive the result, and error messages
/// start with `name`.
TextTable detectLayout(std::string_view text, const std::string& name,
                       std::optional<DecimalMark> decimal);

}  // namespace locus
