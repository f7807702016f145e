#include "core/tracks/read/text_table.hpp"

#include <algorithm>

#include "core/base/language.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/base/unicode.hpp"
#include "core/tracks/read/question.hpp"

namespace locus {
namespace {

constexpr std::size_t linesSurveyed = 2000;

bool isNumber(std::string_view cell) {
  return numberIn(cell, DecimalMark::Point) || numberIn(cell, DecimalMark::Comma);
}

std::ptrdiff_t numbersIn(const Cells& cells) {
  return std::ranges::count_if(cells, isNumber);
}

std::ptrdiff_t wordsIn(const Cells& cells) {
  return std::ranges::count_if(cells,
                               [](auto cell) { return !isNumber(cell) && !isMissing(cell); });
}

/// Finds the separator that yields the most numbers. A tie goes to the less ambiguous separator.
Separator likeliestSeparator(const std::vector<Line>& lines) {
  using enum Separator;
  Separator best = Tab;
  std::ptrdiff_t bestScore = 0;
  Cells cells;
  for (const Separator separator : {Tab, Semicolon, Bar, Comma, Blanks}) {
    std::ptrdiff_t score = 0;
    for (const Line& line : lines) {
      split(line.text, separator, cells);
      // A wrong separator leaves the right one inside its cells, where it would be no number.
      const auto unsplit = std::ranges::count_if(cells, [](std::string_view cell) {
        return cell.find_first_of("\t;|") != std::string_view::npos;
      });
      if (cells.size() > 1) score += numbersIn(cells) - 2 * unsplit;
    }
    // Blanks also split titles and headings such as "puck 1 x", so they must win by a margin.
    if (separator == Blanks) score -= score / 4;
    if (score > bestScore) {
      best = separator;
      bestScore = score;
    }
  }
  return best;
}

/// Detects two formats of the Tracker program that look like plain commas or blanks at first:
/// decimal commas between comma separators, and single spaces that can enclose an empty cell.
Separator refined(Separator separator, std::span<const Line> rows, std::size_t width) {
  Cells cells;
  const auto always = [&](const auto& test) { return std::ranges::all_of(rows, test); };
  if (separator == Separator::Comma && always([&](const Line& row) {
        return row.text.find_first_of(".\"") == std::string_view::npos;
      })) {
    split(rows.back().text, Separator::CommaAmongCommas, cells);
    const auto joined =
        std::ranges::count_if(cells, [](auto cell) { return cell.find(',') != cell.npos; });
    if (2 * joined > std::ssize(cells)) return Separator::CommaAmongCommas;
  }
  if (separator == Separator::Blanks && always([&](const Line& row) {
        split(row.text, Separator::Blanks, cells);
        if (cells.size() < width) return true;
        split(row.text, Separator::SingleSpace, cells);
        return cells.size() == width;
      })) {
    return Separator::SingleSpace;
  }
  return separator;
}

DecimalMark decimalMark(const TextTable& table) {
  // This counts the cells that only a point can explain, less those that only a comma can.
  std::ptrdiff_t lead = 0;
  const Line* doubtful = nullptr;
  std::string_view example;
  Cells cells;
  for (const Line& row : table.rows) {
    split(row.text, table.separator, cells);
    for (const std::string_view cell : cells) {
      const auto withPoint = numberIn(cell, DecimalMark::Point);
      const auto withComma = numberIn(cell, DecimalMark::Comma);
      lead += (withPoint ? 1 : 0) - (withComma ? 1 : 0);
      if (doubtful == nullptr && withPoint && withComma &&
          cell.find(',') != std::string_view::npos) {
        doubtful = &row;
        example = cell;
      }
    }
  }
  if (lead == 0 && doubtful != nullptr) {
    askDecimal(
        fmt::format("{}:{}: {}", table.name, doubtful->number,
                    tr("the comma in {value} could mark decimals or thousands", inQuotes(example))),
        table.headWith(table.headings.empty() ? std::vector<std::string>()
                                              : table.headings.back()));
  }
  return lead < 0 ? DecimalMark::Comma : DecimalMark::Point;
}

std::vector<std::string> headingCells(const Line& line, Separator separator) {
  const bool spaced = separator == Separator::Blanks || separator == Separator::SingleSpace;
  std::string_view text = line.text;
  if (line.isComment()) text = trimmed(text).substr(1);
  Cells cells;
  split(text, spaced ? Separator::Blanks : separator, cells);
  std::vector<std::string> names;
  for (const std::string_view cell : cells) {
    // Among spaces, a unit in brackets belongs to the name before it.
    const bool unit = spaced && !names.empty() &&
                      (cell.starts_with('(') || cell.starts_with('[')) &&
                      !names.back().starts_with(cell.front());
    (unit ? names.back() += ' ' : names.emplace_back()) += cell;
  }
  return names;
}

/// Titles may hold numbers too, as in "Run, 3, 2024", so the table starts with the first long run
/// of rows of numbers.
std::size_t firstRowOf(const std::vector<Line>& lines, Separator separator) {
  Cells cells;
  std::size_t first = lines.size();
  std::size_t run = 0;
  std::ptrdiff_t wordsInARow = 0;
  for (std::size_t i = 0; i < lines.size() && run < 6; ++i) {
    if (lines[i].isComment()) continue;
    split(lines[i].text, separator, cells);
    if (numbersIn(cells) == 0 && wordsIn(cells) == 0) continue;
    if (numbersIn(cells) >= std::min<std::ptrdiff_t>(2, wordsIn(cells) + 1)) {
      if (run++ == 0) first = i;
      wordsInARow = wordsIn(cells);
    } else {
      run = 0;
    }
  }
  // A title or headings just above the rows may hold numbers, but hold more words than they do.
  for (; run > 1 && first + 1 < lines.size(); ++first, --run) {
    split(lines[first].text, separator, cells);
    if (wordsIn(cells) <= wordsInARow + 1 || wordsIn(cells) < numbersIn(cells)) break;
  }
  return first;
}

}  // namespace

bool Line::next() {
  if (rest.empty()) return false;
  text = rest.substr(0, rest.find('\n'));
  rest.remove_prefix(std::min(rest.size(), text.size() + 1));
  ++number;
  return true;
}

bool Line::isComment() const {
  const std::string_view start = trimmed(text);
  return (start.starts_with('#') && !start.starts_with("#N/A")) || start.starts_with('%');
}

std::optional<double> TextTable::readingIn(std::string_view cell) const {
  const std::optional<double> number = numberIn(cell, decimal);
  return number ? number : timecodeIn(cell);
}

TableHead TextTable::headWith(std::vector<std::string> names) const {
  TableHead head{std::move(names), {}};
  head.headings.resize(std::max(head.headings.size(), width));
  for (std::string& heading : head.headings) heading = printable(heading);
  Cells cells;
  for (std::size_t i = 0; i < std::min(rows.size(), rowsShown); ++i) {
    split(rows[i].text, separator, cells);
    std::vector<std::string>& row = head.rows.emplace_back(head.headings.size());
    for (std::size_t k = 0; k < row.size(); ++k) row[k] = printable(cellAt(cells, k));
  }
  return head;
}

void askDecimal(const std::string& doubt, const TableHead& head) {
  ask(doubt, "decimal", {{tr("decimal commas"), "comma"}, {tr("decimal points"), "point"}}, head);
}

TextTable detectLayout(std::string_view text, const std::string& name,
                       std::optional<DecimalMark> decimal) {
  std::vector<Line> lines;
  for (Line line{.rest = text}; lines.size() < linesSurveyed && line.next();) {
    if (line.text.size() > 100 * limits::trackColumns) {
      fail("{}:{}: this line is too long for a table of positions", name, line.number);
    }
    if (!trimmed(line.text).empty()) lines.push_back(line);
    if (text.size() - line.rest.size() > (std::size_t{1} << 19U)) break;
  }
  TextTable table{.name = name};
  table.separator = likeliestSeparator(lines);
  const std::size_t first = firstRowOf(lines, table.separator);
  if (first == lines.size()) {
    failAt(name, "there are no rows of numbers; expected a text table of times and positions");
  }
  table.firstRow = lines[first];

  std::vector<Line>& rows = table.rows;
  rows.assign(lines.begin() + static_cast<std::ptrdiff_t>(first), lines.end());
  Cells cells;
  std::erase_if(rows, [&](const Line& row) {
    split(row.text, table.separator, cells);
    return row.isComment() || numbersIn(cells) == 0;
  });
  const auto measure = [&] {
    table.width = 0;
    table.indent = limits::trackColumns;
    for (const Line& row : rows) {
      split(row.text, table.separator, cells);
      if (cells.size() > limits::trackColumns) {
        fail("{}:{}: this row passes the limit of {} columns", name, row.number,
             limits::trackColumns);
      }
      const auto filled = std::ranges::find_if(cells, [](auto cell) { return !cell.empty(); });
      table.width = std::max(table.width, cells.size());
      table.indent = std::min(table.indent, static_cast<std::size_t>(filled - cells.begin()));
    }
  };
  measure();
  table.separator = refined(table.separator, rows, table.width);
  measure();

  for (std::size_t i = first - std::min<std::size_t>(first, 4); i < first; ++i) {
    std::vector<std::string> names = headingCells(lines[i], table.separator);
    if (names.empty()) continue;
    table.headings.push_back(std::move(names));
    table.headingLine = lines[i].number;
  }
  table.decimal = decimal ? *decimal : decimalMark(table);
  return table;
}

}  // namespace locus
