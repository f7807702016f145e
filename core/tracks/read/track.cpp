#include "core/tracks/read/track.hpp"

#include <algorithm>

#include "core/base/encoding.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/base/unicode.hpp"
#include "core/tracks/read/columns.hpp"

namespace locus {
namespace {

struct Clock {
  double last = -infinity;  ///< The previous reading, in the column's unit.
  double tick = 0;          ///< The seconds in one unit, or 0 before the first reading.
};

class RowReader {
public:
  RowReader(const TextTable& table, const Columns& columns, const ReadingHints& hints,
            const std::string& name)
      : table_(&table),
        columns_(&columns),
        hints_(&hints),
        name_(&name),
        clock_(columns.time ? columns.time : columns.frame) {
    for (const auto& [x, y] : columns.positions) {
      file_.tracks.push_back({columns.describe(x) + ", " + columns.describe(y), {}});
    }
    file_.metresPerUnit = columns.scale(columns.positions[0][0]).value_or(0);
    file_.clock = clock_ ? columns.describe(*clock_) : "the row";
    if (columns.secondTime) file_.clock += " and " + columns.describe(*columns.secondTime);
    if (!columns.time)
      file_.clock += fmt::format(" at {} frames a second", exact(hints.fps.value_or(0)));
  }

  TrackFile read() {
    line_ = table_->firstRow;
    do {
      if (!line_.isComment()) readRow();
    } while (line_.next());
    return std::move(file_);
  }

private:
  [[nodiscard]] std::string place() const { return fmt::format("{}:{}", *name_, line_.number); }

  void warnOnce(const std::string& message) {
    if (file_.warnings.empty())
      file_.warnings.push_back(fmt::format("line {} {}", line_.number, message));
  }

  [[nodiscard]] std::optional<double> numberAt(std::size_t column) const {
    if (column >= cells_.size()) return std::nullopt;
    const std::optional<double> number = numberIn(cells_[column], table_->decimal);
    if (number || isMissing(cells_[column])) return number;
    fail(
        "{}: {} in {} is not a number with a decimal {}; correct it, or see --decimal and "
        "--columns",
        place(), inQuotes(cells_[column]), columns_->describe(column),
        table_->decimal == DecimalMark::Point ? "point" : "comma");
  }

  /// Lengths are kept in the unit of the first x column.
  [[nodiscard]] std::optional<double> lengthAt(std::size_t column, std::size_t slot) {
    double& factor = factors_.at(slot);
    if (factor == 0) {
      factor = file_.metresPerUnit > 0
                   ? columns_->scale(column).value_or(file_.metresPerUnit) / file_.metresPerUnit
                   : 1;
    }
    const std::optional<double> number = numberAt(column);
    return number ? std::optional(*number * factor) : std::nullopt;
  }

  /// Returns the row's time and advances the puck's clock, so call it only once per puck and row.
  double timeOf(std::size_t puck) {
    if (!clock_) return static_cast<double>(rows_) / hints_->fps.value_or(1);
    const std::size_t column = puck == 1 ? columns_->secondTime.value_or(*clock_) : *clock_;
    const std::optional<double> reading = numberAt(column);
    if (!reading) {
      fail("{}: {} is empty, so this row has no time; fill it in, or see --columns", place(),
           columns_->describe(column));
    }
    Clock& clock = clocks_.at(puck);
    if (*reading <= clock.last) {
      fail(
          "{}: {} goes from {} to {}, but time must rise; put the rows in order, or choose the "
          "columns with --columns and --fps",
          place(), columns_->describe(column), exact(clock.last), exact(*reading));
    }
    if (clock.tick == 0)
      clock.tick =
          columns_->time ? columns_->scale(column).value_or(1) : 1 / hints_->fps.value_or(1);
    clock.last = *reading;
    return *reading * clock.tick;
  }

  void readRow() {
    split(line_.text, table_->separator, cells_);
    if (std::ranges::none_of(
            cells_, [&](auto cell) { return numberIn(cell, table_->decimal).has_value(); })) {
      if (!std::ranges::all_of(cells_, isMissing)) {
        warnOnce("holds no numbers, and was passed over");
      } else if (!cells_.empty()) {
        rows_ += clock_ ? 0U : 1U;  // Nothing was marked in this frame.
      } else if (!clock_ && !trimmed(line_.text).empty() && !trimmed(line_.rest).empty()) {
        warnOnce("is empty, and was not counted as a frame; write NaN in it if it is one");
      }
      return;
    }
    if (table_->separator == Separator::Blanks && cells_.size() < table_->width) {
      fail(
          "{}: this row has {} of {} cells, and blanks do not show which are missing; write NaN in "
          "them",
          place(), cells_.size(), table_->width);
    }
    if (cells_.size() > std::max(table_->width, columns_->headings.size()) &&
        numberIn(cells_.back(), table_->decimal)) {
      fail("{}: this row has {} cells where the others have {}", place(), cells_.size(),
           table_->width);
    }
    for (std::size_t puck = 0; puck < file_.tracks.size(); ++puck) {
      const std::optional<double> x = lengthAt(columns_->positions[puck][0], 2 * puck);
      const std::optional<double> y = lengthAt(columns_->positions[puck][1], 2 * puck + 1);
      if (x && y) file_.tracks[puck].marks.push_back({timeOf(puck), {*x, *y}});
    }
    ++rows_;
  }

  const TextTable* table_;
  const Columns* columns_;
  const ReadingHints* hints_;
  const std::string* name_;
  std::optional<std::size_t> clock_;
  TrackFile file_;
  Line line_;
  Cells cells_;
  std::size_t rows_ = 0;
  std::array<Clock, 2> clocks_;
  std::array<double, 4> factors_{};
};

/// A first column of positions that rises evenly throughout is more likely a clock.
void checkNoHiddenClock(const TrackFile& file, const std::string& place) {
  const std::vector<TrackPoint>& marks = file.tracks.front().marks;
  if (marks.size() < 3) return;
  const double step = marks[1].position.x - marks[0].position.x;
  for (std::size_t i = 1; i < marks.size(); ++i) {
    if (!(abs(marks[i].position.x - marks[i - 1].position.x - step) < 0.05 * step)) return;
  }
  fail(
      "{}: with no headings, the first column could be a position or, as it rises evenly, the "
      "time; say which with --columns",
      place);
}

}  // namespace

TrackFile readTracks(std::string bytes, const std::string& name, const ReadingHints& hints) {
  const std::string file = printable(name);
  const std::string text = decodeText(std::move(bytes));
  if (text.starts_with("PK\3\4") || text.substr(0, 4096).find('\0') != std::string::npos) {
    fail("{}: this is not a text file; export the table as CSV or TSV", file);
  }
  if (const auto lines = static_cast<std::size_t>(std::ranges::count(text, '\n'));
      lines > limits::trackRows) {
    fail("{}: its {} lines pass the limit of {}; cut it down to the part around the hit", file,
         lines, limits::trackRows);
  }
  const TextTable table = detectLayout(text, file, hints.decimal);
  const Columns columns = chooseColumns(table, file, hints);
  TrackFile tracks = RowReader(table, columns, hints, file).read();
  if (columns.headings.empty() && !columns.time && !hints.columns) {
    checkNoHiddenClock(tracks, fmt::format("{}:{}", file, table.firstRow.number));
  }
  return tracks;
}

}  // namespace locus
