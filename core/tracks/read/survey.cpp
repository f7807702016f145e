#include "core/tracks/read/survey.hpp"

#include <map>

#include "core/base/language.hpp"
#include "core/base/limits.hpp"
#include "core/base/ranges.hpp"
#include "core/base/text.hpp"
#include "core/tracks/read/question.hpp"
#include "core/tracks/read/range.hpp"

namespace locus {
namespace {

/// A clock's steps agree to this share, which leaves room for rounding, in all but a few rows.
constexpr double clockJitter = 0.05;
constexpr double evenRows = 0.9;
/// A position bends from frame to frame by less than this share of its range. Noise does by a half.
constexpr double smoothBend = 0.1;
/// The heights of all markers lie within this share of the area's length, even if the table slopes.
constexpr double levelShare = 0.2;
/// Each column that is tried for the balls' names costs a pass over the file.
constexpr std::size_t columnsTried = 4;

struct Trend {
  double step = 0;  ///< It is 0 unless the column rises evenly.
  double middle = 0;
  double range = 0;
  bool isSmooth = false;
  bool isFull = false;  ///< A spreadsheet's stray formulas fill under half of the rows.
};

Trend trendOf(std::vector<double> values, std::size_t rows) {
  Trend trend{.isFull = 2 * values.size() > rows};
  std::erase(values, 0.0);  // Motion capture writes zeros for a marker that it lost.
  std::vector<double> steps;
  std::vector<double> bends;
  for (std::size_t i = 1; i < values.size(); ++i) {
    steps.push_back(values[i] - values[i - 1]);
    if (i > 1) bends.push_back(std::abs(steps[i - 1] - steps[i - 2]));
  }
  const double step = quantileOf(steps, 0.5);
  // Whole milliseconds are rounded by up to one.
  const double slack = step > 1 && step == std::round(step) ? 1 : 0;
  for (double& one : steps) one = std::abs(one - step);
  if (!bends.empty() && quantileOf(steps, evenRows) < clockJitter * step + slack) trend.step = step;
  trend.middle = quantileOf(values, 0.5);
  trend.range = rangeOf(values);
  trend.isSmooth = quantileOf(bends, 0.5) < smoothBend * trend.range;
  return trend;
}

std::vector<Trend> trendsOf(const TextTable& table) {
  std::vector<std::vector<double>> values(table.width);
  Cells cells;
  for (const Line& row : table.rows) {
    split(row.text, table.separator, cells);
    for (std::size_t i = 0; i < std::min(cells.size(), table.width); ++i) {
      if (const auto number = table.readingIn(cells[i])) values[i].push_back(*number);
    }
  }
  std::vector<Trend> trends(table.width);
  for (std::size_t i = 0; i < table.width; ++i) trends[i] = trendOf(values[i], table.rows.size());
  return trends;
}

/// The full columns after the clock.
std::vector<std::size_t> dataColumns(const TextTable& table, const std::vector<Trend>& trends) {
  const std::size_t clock = evenClock(table);
  std::vector<std::size_t> data;
  for (std::size_t i = clock == noColumn ? 0 : clock + 1; i < table.width; ++i) {
    if (trends[i].isFull) data.push_back(i);
  }
  return data;
}

/// How many balls `column` names, if each one's clock rises; otherwise 0. With `noColumn`, all the
/// rows of a run are of one ball.
std::size_t ballsNamedBy(std::size_t column, const TextTable& table, const Columns& columns) {
  std::map<std::array<std::string_view, 2>, std::pair<double, std::string_view>> lastRows;
  Cells cells;
  Line line = table.firstRow;
  do {
    split(line.text, table.separator, cells);
    const std::optional<double> time = table.readingIn(cellAt(cells, columns.sources[0].clock));
    if (line.isComment() || !time) continue;
    const std::array key{cellAt(cells, column), cellAt(cells, columns.run)};
    auto& last = lastRows.try_emplace(key, -infinity, "").first->second;
    if ((*time <= last.first && line.text != last.second) || lastRows.size() > limits::markers)
      return 0;
    last = {*time, line.text};
  } while (line.next());
  return lastRows.size();
}

std::vector<Answer> likelyColumns(const TextTable& table) {
  const std::vector<Trend> trends = trendsOf(table);
  const std::size_t clock = evenClock(table);
  const std::vector<std::size_t> data = dataColumns(table, trends);
  std::vector<std::size_t> smooth = data;
  std::erase_if(smooth, [&](std::size_t i) { return !trends[i].isSmooth; });
  std::vector<Answer> answers;
  const auto offer = [&](const std::vector<std::size_t>& list, std::size_t balls) {
    if (balls == 0 || list.size() < 2 * balls) return;
    std::string value = clock == noColumn ? "" : fmt::format(",{}", clock + 1);
    for (std::size_t i = 0; i < 2 * balls; ++i) value += fmt::format(",{}", list[i] + 1);
    if (contains(answers, value.substr(1), &Answer::value)) return;
    answers.push_back({clock == noColumn
                           ? trPlural("x and y of {count} ball", "x and y of {count} balls", balls)
                           : trPlural("the time, then x and y of {count} ball",
                                      "the time, then x and y of {count} balls", balls),
                       value.substr(1)});
  };
  // Where the columns come in threes, every third is likely to be a height.
  std::vector<std::size_t> level;
  for (std::size_t i = 0; data.size() % 3 == 0 && i < data.size(); i += 3)
    append(level, {data[i], data[i + 1]});
  offer(level, level.size() / 2);
  offer(smooth, smooth.size() / 2);
  offer(data, 2);
  offer(data, 1);
  if (smooth.size() == 2) {
    std::string labels;
    for (std::size_t i = 0; i < smooth[1]; ++i)
      labels += i == clock ? "t," : i == smooth[0] ? "x1," : "-,";
    answers.push_back({tr("two gliders on one line"), labels + "x2"});
  }
  return answers;
}

}  // namespace

std::size_t evenClock(const TextTable& table) {
  const std::vector<Trend> trends = trendsOf(table);
  const std::size_t first = table.indent;
  if (first + 1 >= trends.size()) return noColumn;
  const bool isCount = trends[first].step == 1 || trends[first].range == 0;
  if (isCount && trends[first + 1].step > 0) return first + 1;
  return trends[first].step > 0 ? first : noColumn;
}

std::vector<Source> levelTriples(const TextTable& table) {
  const std::vector<Trend> trends = trendsOf(table);
  const std::vector<std::size_t> data = dataColumns(table, trends);
  std::array<double, 3> furthest{};
  std::vector<Source> sources;
  for (std::size_t i = 0; i < data.size() - data.size() % 3; ++i) {
    const Trend& trend = trends[data[i]];
    const double apart = std::abs(trend.middle - trends[data[i % 3]].middle);
    furthest.at(i % 3) = std::max(furthest.at(i % 3), trend.range + apart);
    if (i % 3 == 0) sources.push_back({data[i], data[i + 1], data[i + 2]});
  }
  const auto [least, most] = std::ranges::minmax(furthest);
  if (data.size() % 3 != 0 || sources.size() < 2 || !(least < levelShare * most)) sources.clear();
  return sources;
}

std::size_t ballColumn(const TextTable& table, const Columns& columns) {
  Cells first;
  split(table.firstRow.text, table.separator, first);
  std::vector<std::size_t> candidates;
  for (std::size_t i = 0; i < first.size() && candidates.size() < columnsTried; ++i) {
    const bool isTaken = std::ranges::any_of(columns.sources, [&](const Source& one) {
      return i == one.clock || i == one.x || i == one.y;
    });
    const bool isWord = !isMissing(first[i]) && !table.readingIn(first[i]);
    if (!isTaken && (isWord || (i < columns.headings.size() && columns.headings[i].namesAPuck())))
      candidates.push_back(i);
  }
  if (candidates.empty() || ballsNamedBy(noColumn, table, columns) > 0) return noColumn;
  std::size_t best = noColumn;
  std::size_t fewest = limits::markers + 1;
  for (const std::size_t column : candidates) {
    const std::size_t balls = ballsNamedBy(column, table, columns);
    if (balls < 2 || balls >= fewest) continue;
    best = column;
    fewest = balls;
  }
  return best;
}

void askColumns(const TextTable& table, const Columns& columns, const std::string& doubt) {
  const TableHead head = columns.headOf(table);
  std::string list;
  for (std::size_t i = 0; i < head.headings.size(); ++i) {
    list += fmt::format("{}{} {}", i > 0 ? ", " : "", i + 1,
                        inQuotes(head.headings[i].empty() ? head.rows.at(0)[i] : head.headings[i]));
  }
  const std::size_t line = columns.headings.empty() ? table.firstRow.number : table.headingLine;
  ask(fmt::format("{}:{}: {}; {}", table.name, line, doubt, tr("the columns are {list}", list)),
      "columns", likelyColumns(table), head);
}

}  // namespace locus
