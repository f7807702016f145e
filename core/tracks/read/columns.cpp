#include "core/tracks/read/columns.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "core/base/text.hpp"
#include "core/base/unicode.hpp"

namespace locus {
namespace {

constexpr std::string_view advice =
    "say which to use, as in --columns 1,2,3,4,5 for t, x1, y1, x2, y2";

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

/// Assigns the listed columns to each puck's x and y. If their number is odd, the time comes first.
void assignInOrder(Columns& columns, std::span<const std::size_t> list) {
  if (list.size() % 2 == 1) columns.time = list.front();
  for (std::size_t i = list.size() % 2; i < list.size(); i += 2)
    columns.positions.push_back({list[i], list[i + 1]});
}

/// A list such as "t,x1,x2,-,y1,y2" labels the file's columns from the left. Returns false if
/// `list` is not of that kind.
bool assignByLabels(Columns& columns, const Cells& list) {
  const std::set<std::string> labels{"t", "time", "frame", "x", "y", "x1", "y1", "x2", "y2"};
  const auto columnNamed = [&](const std::string& label) {
    return static_cast<std::size_t>(std::ranges::find(columns.headings, label, &Heading::name) -
                                    columns.headings.begin());
  };
  std::map<std::string, std::size_t> places;
  for (std::size_t i = 0; i < list.size(); ++i) {
    const std::string label = lowerCase(list[i]);
    if (label.empty() || label == "-" || label == "_") continue;
    if (!labels.contains(label) || !places.emplace(label, i).second) return false;
  }
  // If the file uses the same names, they say where those columns are.
  if (std::ranges::all_of(places, [&](const auto& one) {
        return columnNamed(one.first) < columns.headings.size();
      })) {
    for (auto& [label, place] : places) place = columnNamed(label);
  }
  for (const char* label : {"t", "time"}) {
    if (places.contains(label)) columns.time = places[label];
  }
  if (places.contains("frame")) columns.frame = places["frame"];
  for (const std::string puck : {"", "1", "2"}) {
    const bool hasY = places.contains("y" + puck);
    if (hasY && !places.contains("x" + puck)) fail("--columns: x{0} and y{0} go together", puck);
    if (places.contains("x" + puck))
      columns.positions.push_back({places["x" + puck], hasY ? places["y" + puck] : noColumn});
  }
  if (columns.positions.empty() || columns.positions.size() > 2)
    fail("--columns: expected x and y of one or two pucks");
  return true;
}

void assignAsTold(Columns& columns, const TextTable& table, const std::string& name,
                  const std::string& told) {
  Cells list;
  split(told, Separator::Comma, list);
  if (assignByLabels(columns, list)) return;
  std::vector<std::size_t> places;
  for (const std::string_view entry : list) {
    std::size_t place = table.width;
    if (const std::optional<double> number = parseNumber(entry)) {
      const bool fits = *number >= 1 && *number <= static_cast<double>(table.width) &&
                        *number == std::floor(*number);
      if (fits) place = static_cast<std::size_t>(*number) - 1;
    }
    for (std::size_t i = 0; i < columns.headings.size() && place == table.width; ++i) {
      // Columns that are already used are skipped, so that x,y,x,y takes each in turn.
      const bool used = std::ranges::count(places, i) > 0;
      if (!used && columns.headings[i].name == Heading(std::string(entry)).name) place = i;
    }
    if (place >= table.width || std::ranges::count(places, place) > 0) {
      fail(
          "{}: --columns: {} is no column here, or is given twice; expected a heading, or a number "
          "from 1 to {}",
          name, inQuotes(entry), table.width);
    }
    places.push_back(place);
  }
  if (places.size() < 2 || places.size() > 5) {
    fail("--columns: expected the time, if there is one, and then x and y of each puck");
  }
  assignInOrder(columns, places);
  if (columns.time && *columns.time < columns.headings.size() &&
      columns.headings[*columns.time].isFrame()) {
    std::swap(columns.time, columns.frame);
  }
}

/// Each marker may have its own time: before its position as in t1,x1,y1,t2,x2,y2, or after it.
std::vector<std::size_t> clocksOf(const std::vector<std::array<std::size_t, 2>>& positions,
                                  const std::vector<std::size_t>& times) {
  const bool follows = times.front() > positions.front()[0];
  std::vector<std::size_t> clocks{times.front()};
  for (std::size_t k = 1; k < positions.size(); ++k) {
    const auto next = std::ranges::upper_bound(times, positions[k][0]);
    std::size_t clock = clocks.back();
    if (follows && next != times.end()) clock = *next;
    if (!follows && next != times.begin() && next[-1] > positions[k - 1][0]) clock = next[-1];
    clocks.push_back(clock);
  }
  return clocks;
}

void assignByName(Columns& columns, const TextTable& table, const std::string& name) {
  const std::vector<Heading>& headings = columns.headings;
  columns.positions = positionPairs(headings);
  if (columns.positions.empty()) columns.positions = linePositions(headings);
  if (columns.positions.empty())
    fail("{}:{}: the headings name no x and y; {}", name, table.headingLine, advice);
  const auto isOfAnotherRun = [&](const auto& position) {
    return headings[position[0]].run() != headings[columns.positions[0][0]].run();
  };
  if (columns.positions.size() > 2 && std::ranges::any_of(columns.positions, isOfAnotherRun))
    fail("{}:{}: the table holds several runs; export one, or {}", name, table.headingLine, advice);
  if (table.width > headings.size() || (table.isSpaced() && table.width != headings.size())) {
    fail("{}:{}: there are {} headings but {} columns of numbers, so they cannot be matched; {}",
         name, table.headingLine, headings.size(), table.width, advice);
  }
  Cells first;
  split(table.firstRow.text, table.separator, first);
  std::vector<std::size_t> times;
  std::vector<std::size_t> dates;  // These serve only where no column gives the time as a number.
  for (std::size_t i = 0; i < headings.size(); ++i) {
    const bool isDate = headings[i].name.find("date") != std::string::npos ||
                        (i < first.size() && timecodeIn(first[i]));
    if (headings[i].isTime()) (isDate ? dates : times).push_back(i);
    if (headings[i].isFrame() && !columns.frame) columns.frame = i;
  }
  if (times.empty()) times = dates;
  if (times.empty()) return;
  columns.time = times.front();
  columns.clocks = clocksOf(columns.positions, times);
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

/// Fills in each marker's clock, angle and name.
void complete(Columns& columns, const TextTable& table) {
  const std::optional<std::size_t> clock = columns.time ? columns.time : columns.frame;
  if (clock) columns.clocks.resize(columns.positions.size(), *clock);
  const bool headed = std::ranges::all_of(
      columns.positions, [&](const auto& one) { return one[0] < columns.headings.size(); });
  if (headed) columns.angles = angleColumns(columns.headings, columns.positions);
  columns.angles.resize(columns.positions.size(), noColumn);
  for (const auto& [x, y] : columns.positions) {
    const std::string name = markerNameAt(x, columns, table);
    columns.names.push_back(name.empty() ? std::to_string(columns.names.size() + 1) : name);
  }
}

}  // namespace

std::string Columns::describe(std::size_t column) const {
  if (column >= headings.size() || headings[column].written.empty())
    return fmt::format("column {}", column + 1);
  return fmt::format("{} (column {})", printable(headings[column].written.substr(0, 60)),
                     column + 1);
}

std::optional<double> Columns::scale(std::size_t column) const {
  return column < headings.size() ? headings[column].scale() : std::nullopt;
}

Columns chooseColumns(const TextTable& table, const std::string& name, const ReadingHints& hints) {
  Columns columns;
  columns.headings = headingsOf(table, false);
  if (positionPairs(columns.headings).empty()) {
    // A title may hold a word such as "position" too, but not as many cells as the table.
    std::vector<Heading> alongALine = headingsOf(table, true);
    if (alongALine.size() >= table.width) columns.headings = std::move(alongALine);
  }
  if (hints.columns) {
    assignAsTold(columns, table, name, *hints.columns);
  } else if (!columns.headings.empty()) {
    assignByName(columns, table, name);
  } else {
    std::vector<std::size_t> all;
    for (std::size_t i = table.indent; i < table.width; ++i) all.push_back(i);
    if (all.size() < 2 || all.size() > 5) {
      fail("{}:{}: there are {} columns and no headings; {}", name, table.firstRow.number,
           all.size(), advice);
    }
    assignInOrder(columns, all);
  }
  if (columns.time) columns.frame.reset();
  if (!columns.time && !hints.fps) {
    fail(
        "{}:{}: no column holds the time; give the frames per second with --fps, or name the time "
        "in --columns",
        name, columns.headings.empty() ? table.firstRow.number : table.headingLine);
  }
  complete(columns, table);
  return columns;
}

}  // namespace locus
