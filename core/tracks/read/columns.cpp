#include "core/tracks/read/columns.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "core/base/language.hpp"
#include "core/base/ranges.hpp"
#include "core/base/text.hpp"
#include "core/base/unicode.hpp"
#include "core/tracks/read/survey.hpp"

namespace locus {
namespace {

/// Takes the headings from the lowest row that names positions, or else from the lowest row that
/// could be naming these columns.
std::vector<Heading> headingsOf(const TextTable& table, bool alongALine) {
  std::vector<Heading> fallback;
  for (std::size_t row = table.headings.size(); row-- > 0;) {
    std::vector<Heading> headings(table.headings[row].begin(), table.headings[row].end());
    if ((alongALine ? linePositions(headings) : positionPairs(headings)).empty()) {
      const bool fits =
          table.isSpaced() ? headings.size() == table.width : headings.size() >= table.width;
      if (fallback.empty() && fits) fallback = headings;
      continue;
    }
    for (std::size_t i = 0; row + 1 < table.headings.size() && i < headings.size(); ++i) {
      const std::vector<std::string>& below = table.headings[row + 1];
      if (i >= below.size() || !headings[i].unit.empty()) continue;
      std::string unit = lowerCase(below[i]);
      std::erase_if(unit, [](char c) { return c == '(' || c == ')' || c == '[' || c == ']'; });
      if (isUnit(unit)) headings[i].unit = unit;
    }
    return headings;
  }
  return fallback;
}

void setClock(Columns& columns, std::size_t clock) {
  for (Source& source : columns.sources) source.clock = clock;
  columns.countsFrames = clock < columns.headings.size() && columns.headings[clock].countsFrames();
}

/// Assigns the listed columns to each ball's x and y. If their number is odd, the time comes first.
void assignInOrder(Columns& columns, std::span<const std::size_t> list) {
  for (std::size_t i = list.size() % 2; i < list.size(); i += 2)
    columns.sources.push_back({list[i], list[i + 1]});
  if (list.size() % 2 == 1) setClock(columns, list.front());
}

/// A list such as "t,x1,x2,-,y1,y2" labels the file's columns from the left. Returns false if
/// `list` is not of that kind.
bool assignByLabels(Columns& columns, const Cells& list) {
  const std::set<std::string> labels{"t", "time", "frame", "x", "y", "x1", "y1", "x2", "y2"};
  std::map<std::string, std::size_t> places;
  for (std::size_t i = 0; i < list.size(); ++i) {
    const std::string label = lowerCase(list[i]);
    if (label.empty() || label == "-" || label == "_") continue;
    if (!labels.contains(label) || !places.emplace(label, i).second) return false;
  }
  // If the file uses the same names, they say where those columns are.
  if (std::ranges::all_of(places,
                          [&](const auto& one) { return columns.named(one.first) != noColumn; })) {
    for (auto& [label, place] : places) place = columns.named(label);
  }
  const auto placeOf = [&](const std::string& label) {
    return places.contains(label) ? places[label] : noColumn;
  };
  for (const std::string ball : {"", "1", "2"}) {
    if (places.contains("x" + ball))
      columns.sources.push_back({places["x" + ball], placeOf("y" + ball)});
    else if (places.contains("y" + ball))
      fail("--columns: x{} and y{} go together", ball, ball);
  }
  const std::size_t time = std::min(placeOf("t"), placeOf("time"));
  setClock(columns, time == noColumn ? placeOf("frame") : time);
  if (time == noColumn) columns.countsFrames = true;
  return true;
}

void assignAsTold(Columns& columns, const TextTable& table, const std::string& told) {
  Cells list;
  split(told, Separator::Comma, list);
  if (assignByLabels(columns, list)) return;
  std::vector<std::size_t> places;
  for (const std::string_view entry : list) {
    std::size_t place = noColumn;
    for (std::size_t i = table.width; i-- > 0;) {
      const bool fits = parseNumber(entry)
                            ? parseNumber(entry) == static_cast<double>(i + 1)
                            : i < columns.headings.size() &&
                                  columns.headings[i].name == Heading(std::string(entry)).name;
      // Columns that are already used are skipped, so that x,y,x,y takes each in turn.
      if (fits && !contains(places, i)) place = i;
    }
    if (place == noColumn)
      askColumns(table, columns,
                 tr("{value} in --columns is no column here, or is given twice", inQuotes(entry)));
    places.push_back(place);
  }
  assignInOrder(columns, places);
}

/// Each marker may have its own time: before its position as in t1,x1,y1,t2,x2,y2, or after it.
void assignClocks(Columns& columns, const std::vector<std::size_t>& times) {
  setClock(columns, times.front());
  std::vector<Source>& sources = columns.sources;
  const bool follows = times.front() > sources.front().x;
  for (std::size_t k = 1; k < sources.size(); ++k) {
    const auto next = std::ranges::upper_bound(times, sources[k].x);
    sources[k].clock = sources[k - 1].clock;
    if (follows && next != times.end()) sources[k].clock = *next;
    if (!follows && next != times.begin() && next[-1] > sources[k - 1].x)
      sources[k].clock = next[-1];
  }
}

/// The columns whose headings name a clock, of the best kind that the table has: times, or else
/// dates, or else frames.
std::vector<std::size_t> namedClocks(const std::vector<Heading>& headings, const TextTable& table) {
  Cells first;
  split(table.firstRow.text, table.separator, first);
  std::map<int, std::vector<std::size_t>> byKind;
  for (std::size_t i = 0; i < headings.size(); ++i) {
    const bool isDate =
        headings[i].name.find("date") != std::string::npos || timecodeIn(cellAt(first, i));
    if (headings[i].countsFrames())
      byKind[2].push_back(i);
    else if (headings[i].isTime())
      byKind[isDate ? 1 : 0].push_back(i);
  }
  return byKind.empty() ? std::vector<std::size_t>() : byKind.begin()->second;
}

/// Headings such as bbox_x, bbox_width and bbox_height, as in the COCO format.
std::optional<std::array<std::size_t, 2>> boxAt(std::size_t x, const Columns& columns) {
  const std::string& name = columns.headings[x].name;
  if (!name.ends_with('x') || (name.find("box") == std::string::npos && !name.starts_with("bb")))
    return std::nullopt;
  const auto sideNamed = [&, start = name.substr(0, name.size() - 1)](const std::string& word) {
    return std::min(columns.named(start + word), columns.named(start + word.front()));
  };
  const std::array sides{sideNamed("width"), sideNamed("height")};
  return std::ranges::max(sides) == noColumn ? std::nullopt : std::optional(sides);
}

/// The headings, without the names of columns that are empty in every row.
std::vector<Heading> filledHeadings(std::vector<Heading> headings, const TextTable& table) {
  std::vector<bool> isFilled(headings.size());
  Cells cells;
  Line line = table.firstRow;
  do {
    split(line.text, table.separator, cells);
    for (std::size_t i = 0; i < headings.size(); ++i)
      isFilled[i] = isFilled[i] || !cellAt(cells, i).empty();
  } while (std::count(isFilled.begin(), isFilled.end(), false) > 0 && line.next());
  for (std::size_t i = 0; i < headings.size(); ++i) {
    if (!isFilled[i]) headings[i] = Heading("");
  }
  return headings;
}

void assignByName(Columns& columns, const TextTable& table) {
  const std::vector<Heading>& headings = columns.headings;
  std::vector<std::array<std::size_t, 2>> positions =
      positionPairs(filledHeadings(headings, table));
  if (positions.empty()) positions = positionPairs(headings);
  if (positions.empty()) positions = linePositions(headings);
  if (positions.empty()) askColumns(table, columns, tr("the headings name no x and y"));
  if (table.width > headings.size() || (table.isSpaced() && table.width != headings.size())) {
    askColumns(table, columns,
               tr("there are {headings} headings but {columns} columns of numbers", headings.size(),
                  table.width));
  }
  for (const auto& [x, y] : positions)
    columns.sources.push_back({.x = x, .y = y, .box = boxAt(x, columns)});
  if (const std::vector<std::size_t> clocks = namedClocks(headings, table); !clocks.empty()) {
    assignClocks(columns, clocks);
  } else if (const std::size_t clock = evenClock(table); clock < positions[0][0] &&
                                                         clock < positions[0][1] &&
                                                         !headings[clock].written.empty()) {
    setClock(columns, clock);
  }
}

void assignByMotion(Columns& columns, const TextTable& table) {
  constexpr std::size_t plainWidth = 5;  // Of t, x1, y1, x2 and y2.
  std::vector<std::size_t> all;
  for (std::size_t i = table.indent; i < table.width; ++i) all.push_back(i);
  const std::size_t clock = evenClock(table);
  const bool isPlain = all.size() % 2 == 1 || clock == noColumn;
  if (all.size() >= 2 && all.size() <= plainWidth && isPlain) return assignInOrder(columns, all);
  columns.sources = levelTriples(table);
  if (columns.sources.empty())
    askColumns(table, columns, tr("there are {count} columns and no headings", all.size()));
  setClock(columns, clock);
}

/// Tracker writes each track's name in the row above its headings.
std::string markerNameAt(std::size_t x, const Columns& columns, const TextTable& table) {
  if (x >= columns.headings.size()) return {};
  std::string name = columns.headings[x].markerName();
  if (!name.empty() || table.headings.size() < 2 || table.isSpaced()) return name;
  const std::vector<std::string>& above = table.headings[table.headings.size() - 2];
  for (std::size_t i = 0; i <= x && i < above.size(); ++i) {
    if (!above[i].empty()) name = above[i];
  }
  return name;
}

/// Fills in each marker's angle, name and run, and finds the columns that say whose a row is.
void complete(Columns& columns, const TextTable& table) {
  const std::vector<Heading>& headings = columns.headings;
  std::vector<std::array<std::size_t, 2>> positions;
  for (Source& source : columns.sources) {
    source.name = markerNameAt(source.x, columns, table);
    if (source.x >= headings.size()) continue;
    positions.push_back({source.x, source.y});
    // A run has a clock of its own, which a prefix such as "left:" has not.
    if (source.clock < headings.size() &&
        (headings[source.x].run() == headings[source.clock].run() ||
         headings[source.x].run().starts_with("run")))
      source.run = headings[source.x].run();
  }
  if (positions.size() == columns.sources.size()) {
    const std::vector<std::size_t> angles = angleColumns(headings, positions);
    for (std::size_t i = 0; i < angles.size(); ++i) columns.sources[i].angle = angles[i];
  }
  columns.run = std::min(columns.named("run"), columns.named("trial"));
  if (columns.named("t") == 0 && columns.named("ball") == 1 && columns.named("x") == 2) {
    columns.writer = Writer::Locus;
    columns.areBalls = true;
    columns.ball = 1;
  } else if (columns.sources[0].clock != noColumn) {
    columns.ball = ballColumn(table, columns);
  }
}

}  // namespace

std::string Columns::describe(std::size_t column) const {
  if (column >= headings.size() || headings[column].written.empty())
    return tr("column {number}", column + 1);
  return tr("{heading} (column {number})", printable(headings[column].written.substr(0, 60)),
            column + 1);
}

std::optional<double> Columns::scale(std::size_t column) const {
  return column < headings.size() ? headings[column].scale() : std::nullopt;
}

std::size_t Columns::named(std::string_view name) const {
  const auto found = std::ranges::find(headings, name, &Heading::name);
  return found == headings.end() ? noColumn : static_cast<std::size_t>(found - headings.begin());
}

TableHead Columns::headOf(const TextTable& table) const {
  std::vector<std::string> names = transformed(headings, &Heading::written);
  return table.headWith(std::move(names));
}

Columns chooseColumns(const TextTable& table, const std::optional<std::string>& told) {
  Columns columns;
  columns.headings = headingsOf(table, false);
  if (positionPairs(columns.headings).empty()) {
    // A title may hold a word such as "position" too, but not as many cells as the table.
    std::vector<Heading> alongALine = headingsOf(table, true);
    if (alongALine.size() >= table.width) columns.headings = std::move(alongALine);
  }
  if (told) {
    assignAsTold(columns, table, *told);
    if (columns.sources.empty()) askColumns(table, columns, tr("--columns names no position"));
  } else if (columns.headings.empty()) {
    assignByMotion(columns, table);
  } else {
    assignByName(columns, table);
  }
  complete(columns, table);
  return columns;
}

}  // namespace locus
