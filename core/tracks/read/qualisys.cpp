#include "core/tracks/read/qualisys.hpp"

#include <algorithm>

#include "core/base/language.hpp"
#include "core/base/limits.hpp"
#include "core/base/ranges.hpp"
#include "core/base/text.hpp"

namespace locus {
namespace {

constexpr std::size_t qualisysPreambleBytes = 4096;
/// A rigid body has X, Y, Z, roll, pitch, yaw, a residual and nine elements of a rotation matrix.
constexpr std::size_t bodyColumns = 16;
constexpr std::size_t yawAfterX = 5;

struct Preamble {
  std::size_t count = 0;
  Cells names;
  Cells headings;
};

std::size_t countKeyIn(std::string_view text) {
  const std::string_view start = text.substr(0, qualisysPreambleBytes);
  return std::min(start.find("NO_OF_MARKERS"), start.find("NO_OF_BODIES"));
}

/// A spreadsheet may have saved the file again with its own separator.
Separator separatorIn(std::string_view text) {
  const std::size_t at = text.find_first_of("\t;,\n", countKeyIn(text));
  const char letter = at == std::string_view::npos ? '\n' : text[at];
  if (letter == '\n') return Separator::Blanks;
  if (letter == '\t') return Separator::Tab;
  return letter == ';' ? Separator::Semicolon : Separator::Comma;
}

void readKey(const Cells& cells, const std::string& place, Preamble& preamble, Columns& columns) {
  const double value = ungroupedNumberIn(cells[1]).value_or(0);
  if (cells[0] == "FREQUENCY" && value >= limits::smallest) columns.frameRate = value;
  if (cells[0] == "MARKER_NAMES" || cells[0] == "BODY_NAMES")
    preamble.names.assign(cells.begin() + 1, cells.end());
  if (cells[0] == "DATA_INCLUDED" && !cells[1].starts_with("3D") && !cells[1].starts_with("6D"))
    failAt(place, "this export holds {kind} data; export the 3D data instead", inQuotes(cells[1]));
  if (cells[0] == "NO_OF_BODIES" || cells[1].starts_with("6D")) columns.areBalls = true;
  if (cells[0] == "NO_OF_MARKERS" || cells[0] == "NO_OF_BODIES") {
    if (value < 1 || 3 * value > limits::trackColumns)
      failAt(place, "expected from 1 to {} markers", limits::trackColumns / 3);
    preamble.count = static_cast<std::size_t>(value);
  }
  if (cells[0] == "Frame" || cells[0] == "Time" || cells[0].ends_with(" X"))
    preamble.headings = cells;
}

/// A row is mostly numbers. So are some lines of the preamble, but they start with a key.
bool isRow(const Cells& cells) {
  const bool keyed =
      !isMissing(cells[0]) &&
      cells[0].find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ_") == std::string_view::npos;
  const auto numbers =
      std::ranges::count_if(cells, [](auto cell) { return ungroupedNumberIn(cell).has_value(); });
  return !keyed && 2 * numbers > std::ssize(cells) - std::ranges::count_if(cells, isMissing);
}

/// The headings that an export without them would have had.
Cells impliedHeadings(const TextTable& table, std::size_t count, bool areBodies) {
  // An empty column may stand between two bodies.
  Cells first;
  split(table.firstRow.text, table.separator, first);
  const bool parted = areBodies && contains(first, "");
  const std::size_t stride = areBodies ? bodyColumns + (parted ? 1 : 0) : 3;
  // The frame and the time come first, if they were exported.
  const std::size_t leading = (table.width + (parted ? 1 : 0)) % stride;
  if (leading > 2 || table.width - leading > stride * count) {
    fail("{}:{}: {} columns do not suit {} markers; export again with a row of headings",
         table.name, table.firstRow.number, table.width, count);
  }
  Cells headings{"Frame", "Time"};
  headings.resize(leading);
  while (headings.size() < table.width)
    headings.emplace_back((headings.size() - leading) % stride == 0 ? "X" : "");
  return headings;
}

void assignHeadings(const Preamble& preamble, Columns& columns) {
  std::size_t clock = noColumn;
  for (const std::string_view heading : preamble.headings) {
    const std::size_t i = columns.headings.size();
    columns.headings.emplace_back(std::string(heading));
    if (heading == "Time" || (heading == "Frame" && clock == noColumn)) {
      clock = i;
      columns.countsFrames = heading == "Frame";
      columns.headings[i].unit = "s";
    } else if (heading.ends_with(" X") || heading == "X") {
      const std::string name(cellAt(preamble.names, columns.sources.size()));
      columns.sources.push_back(
          {i, i + 1, i + 2, clock, columns.areBalls ? i + yawAfterX : noColumn, name});
    }
  }
  for (const Source& source : columns.sources) {
    const std::size_t last = columns.areBalls ? source.angle : source.z;
    columns.headings.resize(std::max(columns.headings.size(), last + 1), Heading(""));
    columns.headings[source.x] = Heading(source.name + (source.name.empty() ? "X" : " X"));
    columns.headings[source.x].unit = "mm";
    columns.headings[source.y] = Heading("Y");
    if (columns.areBalls) columns.headings[source.angle].unit = "deg";
  }
}

}  // namespace

bool isQualisys(std::string_view text) {
  return countKeyIn(text) != std::string_view::npos;
}

std::pair<TextTable, Columns> qualisysLayout(std::string_view text, const std::string& name) {
  TextTable table{.name = name, .separator = separatorIn(text)};
  Columns columns;
  Preamble preamble;
  Cells cells;
  for (Line line{.rest = text}; line.next();) {
    split(line.text, table.separator, cells);
    if (table.rows.empty() && cells.size() < 2) continue;
    if (table.rows.empty() && (preamble.count == 0 || !isRow(cells))) {
      readKey(cells, fmt::format("{}:{}", name, line.number), preamble, columns);
      table.headingLine = line.number;
      continue;
    }
    if (table.rows.size() < rowsShown) table.rows.push_back(line);
    table.width = std::max(table.width, cells.size());
    if (table.separator != Separator::Comma && line.text.find(',') != std::string_view::npos)
      table.decimal = DecimalMark::Comma;
  }
  if (table.rows.empty()) failAt(name, "no rows of positions follow the Qualisys preamble");
  table.firstRow = table.rows.front();
  const bool hasX =
      std::ranges::any_of(preamble.headings, [](auto one) { return one.ends_with('X'); });
  if (!hasX || table.separator == Separator::Blanks)
    preamble.headings = impliedHeadings(table, preamble.count, columns.areBalls);
  assignHeadings(preamble, columns);
  if (columns.sources.empty()) failAt(name, "the Qualisys export holds no X, Y and Z");
  return {table, columns};
}

}  // namespace locus
