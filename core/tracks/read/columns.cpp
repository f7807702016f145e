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
std::vector<Heading> headingsOf(const TextTable& table) {
  std::vector<Heading> fallback;
  for (std::size_t row = table.headings.size(); row-- > 0;) {
    std::vector<Heading> headings(table.headings[row].begin(), table.headings[row].end());
    if (positionPairs(headings).empty()) {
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
    if (places.contains("x" + puck) != places.contains("y" + puck))
      fail("--columns: x{0} and y{0} go together", puck);
    if (places.contains("x" + puck))
      columns.positions.push_back({places["x" + puck], places["y" + puck]});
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

void assignByName(Columns& columns, const TextTable& table, const std::string& name) {
  const std::vector<Heading>& headings = columns.headings;
  columns.positions = positionPairs(headings);
  if (columns.positions.empty() || columns.positions.size() > 2) {
    fail("{}:{}: the headings name {} pairs of x and y, where one or two pucks are expected; {}",
         name, table.headingLine, columns.positions.size(), advice);
  }
  if (table.width > headings.size() || (table.isSpaced() && table.width != headings.size())) {
    fail("{}:{}: there are {} headings but {} columns of numbers, so they cannot be matched; {}",
         name, table.headingLine, headings.size(), table.width, advice);
  }
  for (std::size_t i = headings.size(); i-- > 0;) {
    if (headings[i].isTime()) columns.time = i;
    if (headings[i].isFrame()) columns.frame = i;
  }
  for (std::size_t i = columns.positions.front()[0];
       i < headings.size() && columns.positions.size() == 2; ++i) {
    const bool between = i < columns.positions.back()[0];
    // Each time may follow its positions, as in x1,y1,t1,x2,y2,t2.
    const bool follows = columns.time > columns.positions.front()[0];
    if (headings[i].isTime() && i != columns.time && between != follows) columns.secondTime = i;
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
  Columns columns{.headings = headingsOf(table)};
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
  return columns;
}

}  // namespace locus
