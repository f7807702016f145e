#include "core/tracks/read/rows.hpp"

#include <algorithm>
#include <map>

#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/base/unicode.hpp"
#include "core/tracks/read/angles.hpp"
#include "core/tracks/read/puck_column.hpp"

namespace locus {
namespace {

/// Whether a row's first cell marks it as a spreadsheet's total or mean.
bool isSummary(std::string_view cell) {
  constexpr auto words = std::to_array<std::string_view>({"total", "sum", "mean", "average"});
  return std::ranges::count(words, lowerCase(cell.substr(0, 8))) > 0;
}

class RowReader {
public:
  RowReader(const TextTable& table, const Columns& columns, const ReadingHints& hints,
            const std::string& name)
      : table_(&table),
        columns_(&columns),
        hints_(&hints),
        name_(&name),
        puckColumn_(puckColumn(table, columns)) {
    Recording& file = recording_.file;
    const std::size_t firstX = columns.positions[0][0];
    file.metresPerUnit = columns.scale(firstX).value_or(0);
    if (firstX < columns.headings.size())
      file.lengthUnit = printable(columns.headings[firstX].unit);
    file.clock = columns.clocks.empty() ? "the row" : columns.describe(columns.clocks.front());
    if (!columns.clocks.empty() && columns.clocks.back() != columns.clocks.front())
      file.clock += " and " + columns.describe(columns.clocks.back());
    if (!columns.time)
      file.clock += fmt::format(" at {} frames a second", exact(hints.fps.value_or(0)));
    recording_.place = fmt::format("{}:{}", name, std::max<std::size_t>(table.headingLine, 1));
    for (std::size_t i = 0; i < std::max(table.width, columns.headings.size()); ++i)
      scales_.push_back(columns.scale(i));
    for (std::size_t i = 0; i < columns.positions.size() && !puckColumn_; ++i)
      addMarker(i, columns.names[i], "");
  }

  MarkerSet read() {
    line_ = table_->firstRow;
    do {
      if (!line_.isComment()) readRow();
    } while (line_.next());
    std::optional<double> radiansPerUnit;
    for (const std::size_t column : columns_->angles) {
      if (scaleOf(column)) radiansPerUnit = 1;  // readMark has converted them.
    }
    settleAngles(recording_, radiansPerUnit);
    return std::move(recording_);
  }

private:
  void addMarker(std::size_t position, const std::string& name, const std::string& which) {
    if (recording_.markers.size() == limits::markers)
      fail("{}: this passes the limit of {} markers", place(), limits::markers);
    const auto [x, y] = columns_->positions[position];
    const std::string across = y == noColumn ? "" : ", " + columns_->describe(y);
    recording_.markers.push_back({name, {columns_->describe(x) + across + which, {}}});
  }

  [[nodiscard]] std::optional<double> scaleOf(std::size_t column) const {
    return column < scales_.size() ? scales_[column] : std::nullopt;
  }

  [[nodiscard]] std::string place() const { return fmt::format("{}:{}", *name_, line_.number); }

  void warnOnce(const std::string& message) {
    Warnings& warnings = recording_.file.warnings;
    if (warnings.empty()) warnings.push_back(fmt::format("line {} {}", line_.number, message));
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
  [[nodiscard]] std::optional<double> lengthAt(std::size_t column) const {
    if (column == noColumn) return 0;
    const double first = recording_.file.metresPerUnit;
    const double factor = first > 0 ? scaleOf(column).value_or(first) / first : 1;
    const std::optional<double> number = numberAt(column);
    return number ? std::optional(*number * factor) : std::nullopt;
  }

  [[nodiscard]] double timeOf(std::size_t position) const {
    if (columns_->clocks.empty()) return static_cast<double>(rows_) / hints_->fps.value_or(1);
    const std::size_t column = columns_->clocks[position];
    if (columns_->time && column < cells_.size()) {
      if (const std::optional<double> seconds = timecodeIn(cells_[column])) return *seconds;
    }
    const std::optional<double> reading = numberAt(column);
    if (!reading) {
      fail("{}: {} is empty, so this row has no time; fill it in, or see --columns", place(),
           columns_->describe(column));
    }
    return *reading * (columns_->time ? scaleOf(column).value_or(1) : 1 / hints_->fps.value_or(1));
  }

  /// The track that this row's mark belongs to.
  Track& trackFor(std::size_t position, double time) {
    std::vector<MarkerTrack>& markers = recording_.markers;
    if (puckColumn_) {
      const std::string_view puck = *puckColumn_ < cells_.size() ? cells_[*puckColumn_] : "";
      const auto [known, isNew] = markerOfPuck_.try_emplace(puck, markers.size());
      if (isNew) addMarker(0, std::string(puck), " of " + inQuotes(puck));
      return markers[known->second].track;
    }
    if (columns_->positions.size() > 1) return markers[position].track;
    // The next puck's block starts with its own headings, and its time starts again.
    const std::vector<TrackPoint>& marks = markers.back().track.marks;
    if (afterWords_ && !marks.empty() && time < marks.back().time) {
      addMarker(0, std::to_string(markers.size() + 1), fmt::format(" from line {}", line_.number));
      recording_.file.warnings.clear();
    }
    return markers.back().track;
  }

  void readMark(std::size_t position) {
    const std::optional<double> x = lengthAt(columns_->positions[position][0]);
    const std::optional<double> y = lengthAt(columns_->positions[position][1]);
    if (!x || !y) return;
    const TrackPoint mark{timeOf(position), {*x, *y}};
    Track& track = trackFor(position, mark.time);
    if (!track.marks.empty() && mark.time <= track.marks.back().time) {
      const TrackPoint& last = track.marks.back();
      if (mark.time == last.time && mark.position == last.position) return;  // A repeated row.
      fail(
          "{}: {} goes from {} s to {} s, but time must rise; put the rows in order, or choose the "
          "columns with --columns and --fps",
          place(), recording_.file.clock, exact(last.time), exact(mark.time));
    }
    track.marks.push_back(mark);
    const std::size_t column = columns_->angles[position];
    if (column >= cells_.size()) return;
    if (const std::optional<double> angle = numberIn(cells_[column], table_->decimal))
      track.angles.push_back({mark.time, *angle * scaleOf(column).value_or(1)});
  }

  void readRow() {
    split(line_.text, table_->separator, cells_);
    if (std::ranges::none_of(
            cells_, [&](auto cell) { return numberIn(cell, table_->decimal).has_value(); })) {
      if (!std::ranges::all_of(cells_, isMissing)) {
        afterWords_ = true;
        warnOnce("holds no numbers, and was passed over");
      } else if (!cells_.empty()) {
        ++rows_;  // Nothing was marked in this frame.
      } else if (columns_->clocks.empty() && !trimmed(line_.text).empty() &&
                 !trimmed(line_.rest).empty()) {
        warnOnce("is empty, and was not counted as a frame; write NaN in it if it is one");
      }
      return;
    }
    if (isSummary(cells_.front())) {
      warnOnce("sums up the table, and was passed over");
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
    for (std::size_t i = 0; i < columns_->positions.size(); ++i) readMark(i);
    afterWords_ = false;
    ++rows_;
  }

  const TextTable* table_;
  const Columns* columns_;
  const ReadingHints* hints_;
  const std::string* name_;
  std::optional<std::size_t> puckColumn_;
  std::map<std::string_view, std::size_t> markerOfPuck_;
  std::vector<std::optional<double>> scales_;
  MarkerSet recording_;
  Line line_;
  Cells cells_;
  std::size_t rows_ = 0;
  bool afterWords_ = false;
};

/// A first column of positions that rises evenly throughout is more likely a clock.
void checkNoHiddenClock(const MarkerSet& recording, const std::string& place) {
  const std::vector<TrackPoint>& marks = recording.markers.front().track.marks;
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

MarkerSet readTable(std::string_view text, const std::string& name, const ReadingHints& hints) {
  const TextTable table = detectLayout(text, name, hints.decimal);
  const Columns columns = chooseColumns(table, name, hints);
  MarkerSet recording = RowReader(table, columns, hints, name).read();
  if (columns.headings.empty() && !columns.time && !hints.columns) {
    checkNoHiddenClock(recording, fmt::format("{}:{}", name, table.firstRow.number));
  }
  return recording;
}

}  // namespace locus
