#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/tracks/read/cells.hpp"

namespace locus {

/// A line of a file, and the way on to the next.
struct Line {
  std::string_view text;
  std::size_t number = 0;  ///< From 1.
  std::string_view rest;

  /// False at the end of the file.
  bool next();
  [[nodiscard]] bool isComment() const;
};

/// How a file's table is written, as far as its first rows show.
struct TextTable {
  Separator separator{};
  DecimalMark decimal{};
  /// The rows of words just above the numbers, in order: names, and perhaps units.
  std::vector<std::vector<std::string>> headings;
  std::size_t headingLine = 0;
  Line firstRow;
  std::size_t width = 0;  ///< Of the widest row of numbers.
  /// The leading columns with nothing in them, as a spreadsheet leaves when a table starts at B2.
  std::size_t indent = 0;

  [[nodiscard]] bool isSpaced() const {
    return separator == Separator::Blanks || separator == Separator::SingleSpace;
  }
};

/// `text` must outlive the sheet. Refusals start with `name`.
TextTable surveySheet(std::string_view text, const std::string& name,
                      std::optional<DecimalMark> decimal);

}  // namespace locus
