#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "core/tracks/read/track.hpp"

/// Splits a line of text into cells, and reads a cell as a number.
namespace locus {

enum class Separator : std::uint8_t {
  Tab,
  Semicolon,
  Bar,
  Comma,
  Blanks,       ///< Any run of blanks is one separator, so a cell cannot be empty.
  SingleSpace,  ///< Two spaces enclose an empty cell, as Tracker writes it.
  /// Commas stand both between cells and inside numbers. Only exponents, as in 1,5E-1, tell the
  /// two uses apart.
  CommaAmongCommas,
};

using Cells = std::vector<std::string_view>;

/// The cell in a column, which is empty past the end of the row.
inline std::string_view cellAt(const Cells& cells, std::size_t column) {
  return column < cells.size() ? cells[column] : std::string_view();
}

/// Splits `line` into `cells`, dropping quotes, padding and the empty cells that end the line.
void split(std::string_view line, Separator separator, Cells& cells);

/// Whether a cell is empty, or holds a word such as NaN or N/A.
bool isMissing(std::string_view cell);

/// Reads a finite number whose decimal mark is `mark`. The other of point and comma may group
/// thousands, and the minus sign may be typographic.
std::optional<double> numberIn(std::string_view cell, DecimalMark mark);

/// Reads a number from a program that never groups thousands, so a comma marks the decimals.
std::optional<double> ungroupedNumberIn(std::string_view cell);

/// The seconds in a time such as 1:02.5, or Kinovea's 0:01:02:50. A date before it is passed over.
std::optional<double> timecodeIn(std::string_view cell);

}  // namespace locus
