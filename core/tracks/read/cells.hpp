#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "core/tracks/read/track.hpp"

/// From a line of text to cells, and from a cell to a number.
namespace locus {

enum class Separator : std::uint8_t {
  Tab,
  Semicolon,
  Bar,
  Comma,
  Blanks,       ///< Any run of them, so a cell cannot be empty.
  SingleSpace,  ///< As Tracker writes: two spaces enclose an empty cell.
  /// Commas both between cells and inside numbers. Only exponents, as in 1,5E-1, tell them apart.
  CommaAmongCommas,
};

using Cells = std::vector<std::string_view>;

/// Without their quotes and padding, and without the empty cells that end the line.
void split(std::string_view line, Separator separator, Cells& cells);

/// Empty, or a word such as NaN or N/A.
bool isMissing(std::string_view cell);

/// A finite number. The other mark may group thousands, and the minus may be typographic.
std::optional<double> numberIn(std::string_view cell, DecimalMark mark);

}  // namespace locus
