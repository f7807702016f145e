#include "core/tracks/read/puck_column.hpp"

#include <map>

#include "core/base/limits.hpp"

namespace locus {
namespace {

/// Each column that is tried costs a pass over the file.
constexpr std::size_t columnsTried = 4;

/// How many pucks `column` names, if each one's clock rises; otherwise 0. With no column, all rows
/// are of one puck.
std::size_t pucksNamedBy(std::optional<std::size_t> column, const TextTable& table,
                         std::size_t clock) {
  std::map<std::string_view, std::pair<double, std::string_view>> lastRows;
  Cells cells;
  Line line = table.firstRow;
  do {
    split(line.text, table.separator, cells);
    if (line.isComment() || std::max(clock, column.value_or(0)) >= cells.size()) continue;
    std::optional<double> time = numberIn(cells[clock], table.decimal);
    if (!time) time = timecodeIn(cells[clock]);
    if (!time) continue;
    auto& last = lastRows.try_emplace(column ? cells[*column] : "", -infinity, "").first->second;
    if ((*time <= last.first && line.text != last.second) || lastRows.size() > limits::markers)
      return 0;
    last = {*time, line.text};
  } while (line.next());
  return lastRows.size();
}

}  // namespace

std::optional<std::size_t> puckColumn(const TextTable& table, const Columns& columns) {
  const std::optional<std::size_t> clock = columns.time ? columns.time : columns.frame;
  if (!clock || columns.positions.size() != 1) return std::nullopt;
  Cells first;
  split(table.firstRow.text, table.separator, first);
  std::vector<std::size_t> candidates;
  for (std::size_t i = 0; i < first.size() && candidates.size() < columnsTried; ++i) {
    if (i == *clock || i == columns.positions[0][0] || i == columns.positions[0][1]) continue;
    const bool isWord =
        !isMissing(first[i]) && !numberIn(first[i], table.decimal) && !timecodeIn(first[i]);
    if (isWord || (i < columns.headings.size() && columns.headings[i].namesAPuck()))
      candidates.push_back(i);
  }
  if (candidates.empty() || pucksNamedBy(std::nullopt, table, *clock) > 0) return std::nullopt;
  std::optional<std::size_t> best;
  std::size_t fewest = limits::markers + 1;
  for (const std::size_t column : candidates) {
    const std::size_t pucks = pucksNamedBy(column, table, *clock);
    if (pucks < 2 || pucks >= fewest) continue;
    best = column;
    fewest = pucks;
  }
  return best;
}

}  // namespace locus
