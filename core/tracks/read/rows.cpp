#include "core/tracks/read/rows.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "core/base/language.hpp"
#include "core/base/limits.hpp"
#include "core/base/ranges.hpp"
#include "core/base/text.hpp"
#include "core/base/unicode.hpp"
#include "core/tracks/read/angles.hpp"
#include "core/tracks/read/clock.hpp"
#include "core/tracks/read/markers/plane.hpp"
#include "core/tracks/read/survey.hpp"

namespace locus {
namespace {

constexpr std::string_view noNumbers =
    translatable("line {line} holds no numbers, and was skipped");

/// Whether a row's first cell marks it as a spreadsheet's total or mean.
bool isSummary(std::string_view cell) {
  constexpr auto words = std::to_array<std::string_view>({"total", "sum", "mean", "average"});
  return !cell.empty() && cell[0] > '9' && contains(words, lowerCase(cell.substr(0, 8)));
}

class RowReader {
public:
  RowReader(const TextTable& table, const Columns& columns) : table_(&table), columns_(&columns) {
    const std::size_t firstX = columns.sources[0].x;
    file_.metresPerUnit = columns.scale(firstX).value_or(0);
    if (firstX < columns.headings.size())
      file_.lengthUnit = printable(columns.headings[firstX].unit);
    file_.head = columns.headOf(table);
    for (std::size_t i = 0; i < file_.head.headings.size(); ++i) {
      const bool converts = file_.metresPerUnit > 0 && columns.scale(i);
      lengthFactors_.push_back(converts ? columns.scale(i).value_or(1) / file_.metresPerUnit : 1);
    }
  }

  Recording read(const ReadingHints& hints) {
    line_ = table_->firstRow;
    do {
      readRow();
    } while (line_.next());
    if (file_.tracks.empty()) askColumns(*table_, *columns_, tr("no position is marked"));
    for (const auto& [cause, lines] : skipped_) {
      const std::string first = tr(cause, lines.front());
      file_.warnings.push_back(
          lines.size() == 1 ? first
                            : tr("{skipped} with {count} more like it", first, lines.size() - 1));
    }
    settleTimes(hints);
    if (isInSpace()) flatten(file_.tracks, heights_);
    const bool hasUnit = std::ranges::any_of(columns_->sources, [&](const Source& one) {
      return columns_->scale(one.angle).has_value();
    });
    if (!columns_->areBalls) dropDirections(file_);
    settleAngles(file_, hasUnit);
    return std::move(file_);
  }

private:
  [[nodiscard]] bool isInSpace() const { return columns_->sources[0].z != noColumn; }
  [[nodiscard]] std::string place() const {
    return fmt::format("{}:{}", table_->name, line_.number);
  }

  void skip(std::string_view cause) {
    std::vector<std::size_t>& lines = skipped_[cause];
    if (lines.empty() || lines.back() != line_.number) lines.push_back(line_.number);
  }

  /// Each clock's unit is judged from its longest track.
  void settleTimes(const ReadingHints& hints) {
    std::map<std::size_t, std::vector<Track*>> byClock;
    for (std::size_t i = 0; i < file_.tracks.size(); ++i)
      byClock[columns_->sources[i % columns_->sources.size()].clock].push_back(&file_.tracks[i]);
    for (auto& [clock, tracks] : byClock) {
      const std::string source = clock == noColumn ? tr("the row") : columns_->describe(clock);
      file_.clock = file_.clock.empty() ? source : tr("{first} and {second}", file_.clock, source);
      if (timecodeColumns_.contains(clock)) continue;
      const Track* longest =
          std::ranges::max(tracks, {}, [](auto* one) { return one->marks.size(); });
      const double rate = ticksPerSecond(*table_, *columns_, clock, *longest, hints, file_);
      for (Track* track : tracks) {
        for (TrackPoint& mark : track->marks) mark.time /= rate;
        for (AnglePoint& angle : track->angles) angle.time /= rate;
      }
    }
  }

  [[nodiscard]] std::optional<double> numberAt(std::size_t column) const {
    const std::string_view cell = cellAt(cells_, column);
    const std::optional<double> number = numberIn(cell, table_->decimal);
    if (number || isMissing(cell)) return number;
    const std::string value = inQuotes(cell);
    const std::string where = columns_->describe(column);
    if (ungroupedNumberIn(cell))
      askDecimal(place() + ": " +
                     tr("{value} in {column} is not a number with this decimal mark", value, where),
                 file_.head);
    failAt(place(), "{value} in {column} is not a number; correct it, or see --columns", value,
           where);
  }

  /// Lengths are kept in the unit of the first x column.
  [[nodiscard]] std::optional<double> lengthAt(std::size_t column) const {
    if (column == noColumn) return 0;
    const std::optional<double> number = numberAt(column);
    return number && column < lengthFactors_.size() ? *number * lengthFactors_[column] : number;
  }

  void addTrack(const Source& source) {
    if (file_.tracks.size() == limits::markers)
      failAt(place(), "this passes the limit of {} markers", limits::markers);
    const std::string ball(cellAt(cells_, columns_->ball));
    // Blocks of one ball each are the balls of one run. Blocks of several are runs.
    const bool isAlone = columns_->sources.size() == 1 && columns_->ball == noColumn;
    const auto run = std::tuple(isAlone ? 0 : block_, cellAt(cells_, columns_->run), source.run);
    Track& track = file_.tracks.emplace_back();
    track.run = runs_.try_emplace(run, runs_.size()).first->second;
    track.name = isAlone && block_ > 0 ? std::string(title_) : source.name;
    if (!ball.empty()) track.name = columns_->sources.size() == 1 ? ball : ball + " " + source.name;
    track.columns = columns_->describe(source.x);
    if (source.y != noColumn) track.columns += ", " + columns_->describe(source.y);
    if (!ball.empty()) track.columns = tr("{columns} of {source}", track.columns, inQuotes(ball));
    if (block_ > 0) track.columns = tr("{columns} from line {line}", track.columns, line_.number);
    for (std::size_t i = 0; columns_->writer == Writer::Locus && i < cells_.size(); ++i) {
      const std::string name = i < columns_->headings.size() ? columns_->headings[i].name : "";
      if (name == "radius") track.radius = lengthAt(i);
      if (name == "mass" || name.starts_with("mass (")) track.mass = numberAt(i);
      if (name.starts_with("mass (")) file_.massUnit = name.substr(6, name.size() - 7);
    }
    heights_.emplace_back();
  }

  void startBlock() {
    ++block_;
    current_.clear();
    skipped_.erase(noNumbers);  // Those were its title and headings.
  }

  /// The number of the track that a source's mark in this row belongs to.
  std::size_t trackFor(std::size_t source, double time) {
    const std::pair key(cellAt(cells_, columns_->ball), cellAt(cells_, columns_->run));
    if (const auto known = current_.find(key); known != current_.end()) {
      auto& [firstTrack, lastLine] = known->second;
      const bool afterBreak = lastLine < lastBreak_;
      lastLine = line_.number;
      const std::vector<TrackPoint>& marks = file_.tracks[firstTrack + source].marks;
      if (marks.empty() || time >= marks.back().time) return firstTrack + source;
      if (time > marks.front().time && !afterBreak) {
        failAt(place(),
               "{column} goes back from {from} to {to}, but time must rise; put the rows in order",
               columns_->describe(columns_->sources[source].clock), marks.back().time, time);
      }
      startBlock();
    }
    const std::size_t firstTrack = file_.tracks.size();
    current_[key] = {firstTrack, line_.number};
    for (const Source& one : columns_->sources) addTrack(one);
    title_ = {};
    return firstTrack + source;
  }

  std::optional<double> timeAt(std::size_t clock) {
    if (clock == noColumn) return static_cast<double>(frame_);
    const std::optional<double> timecode = timecodeIn(cellAt(cells_, clock));
    if (timecode) timecodeColumns_.insert(clock);
    return timecode ? timecode : numberAt(clock);
  }

  void readMarks() {
    bool isMarked = false;
    double time = 0;
    std::size_t timeColumn = limits::trackColumns;  // Where `time` was read: so far, nowhere.
    for (std::size_t i = 0; i < columns_->sources.size(); ++i) {
      const Source& source = columns_->sources[i];
      const std::optional<double> x = lengthAt(source.x);
      const std::optional<double> y = lengthAt(source.y);
      const std::optional<double> z = lengthAt(source.z);
      // A marker that motion capture lost is written as three zeros.
      if (!x || !y || !z || (isInSpace() && *x == 0 && *y == 0 && *z == 0)) continue;
      isMarked = true;
      const std::optional<double> reading =
          source.clock == timeColumn ? time : timeAt(source.clock);
      if (!reading) {
        skip(translatable("line {line} has no time, and was skipped"));
        continue;
      }
      time = *reading;
      timeColumn = source.clock;
      const auto side = [&](std::size_t axis) {
        return source.box ? lengthAt(source.box->at(axis)).value_or(0) : 0;
      };
      addMark(i, {time, {*x + side(0) / 2, *y + side(1) / 2}}, *z);
    }
    if (!isMarked) skip(translatable("line {line} holds no position, and was skipped"));
  }

  void addMark(std::size_t source, const TrackPoint& mark, double height) {
    const std::size_t index = trackFor(source, mark.time);
    Track& track = file_.tracks[index];
    if (!track.marks.empty() && mark.time == track.marks.back().time)
      return skip(translatable("line {line} repeats a time, and was skipped"));
    track.marks.push_back(mark);
    if (isInSpace()) heights_[index].push_back(height);
    const std::size_t column = columns_->sources[source].angle;
    if (column >= cells_.size()) return;
    if (const std::optional<double> angle = numberIn(cells_[column], table_->decimal))
      track.angles.push_back({mark.time, *angle * columns_->scale(column).value_or(1)});
  }

  /// Reads a comment, a title, headings, or a row with nothing in it.
  void readBreak() {
    lastBreak_ = line_.number;
    const std::string_view text = trimmed(line_.text);
    if (line_.isComment()) {
      title_ = trimmed(text.substr(1));
      if (columns_->writer == Writer::Kinovea) startBlock();
    } else if (!std::ranges::all_of(cells_, isMissing)) {
      if (std::ranges::count(cells_, "") + 1 == std::ssize(cells_)) title_ = cells_.back();
      skip(noNumbers);
    } else if (!cells_.empty() || (isInSpace() && !line_.text.empty())) {
      ++frame_;  // Nothing was marked in this frame.
    } else if (columns_->sources[0].clock == noColumn && !text.empty() &&
               !trimmed(line_.rest).empty()) {
      skip(
          translatable("line {line} is empty (write NaN in it if it is a frame), and was skipped"));
    }
  }

  void readRow() {
    split(line_.text, table_->separator, cells_);
    const auto isNumeric = [&](auto cell) { return numberIn(cell, table_->decimal).has_value(); };
    if (line_.isComment() || std::ranges::none_of(cells_, isNumeric)) return readBreak();
    if (isSummary(cells_.front()))
      return skip(translatable("line {line} sums up the table, and was skipped"));
    // Kinovea writes its lines, circles and angles among the trajectories.
    if (columns_->writer == Writer::Kinovea && cells_.size() != 3) return;
    if (table_->separator == Separator::Blanks && cells_.size() < table_->width && !isInSpace()) {
      failAt(place(),
             "this row has {count} of {usual} cells, and blanks do not show which are missing; "
             "write NaN in them",
             cells_.size(), table_->width);
    }
    if (cells_.size() > lengthFactors_.size() && isNumeric(cells_.back())) {
      failAt(place(), "this row has {count} cells where the others have {usual}", cells_.size(),
             table_->width);
    }
    readMarks();
    ++frame_;
  }

  const TextTable* table_;
  const Columns* columns_;
  std::vector<double> lengthFactors_;  ///< One for each column.
  Recording file_;
  std::vector<std::vector<double>> heights_;  ///< The z of each track's marks.
  /// Each ball and run in this block has a track for each source. This holds the number of the
  /// first, and the last line that was read into one.
  std::map<std::pair<std::string_view, std::string_view>, std::array<std::size_t, 2>> current_;
  /// Runs are numbered as they come, by their block and their names in a cell and in a heading.
  std::map<std::tuple<std::size_t, std::string_view, std::string>, std::size_t> runs_;
  std::set<std::size_t> timecodeColumns_;
  std::map<std::string_view, std::vector<std::size_t>> skipped_;
  Line line_;
  Cells cells_;
  std::string_view title_;
  std::size_t lastBreak_ = 0;
  std::size_t block_ = 0;
  std::size_t frame_ = 0;
};

}  // namespace

Recording readRows(const TextTable& table, const Columns& columns, const ReadingHints& hints) {
  return RowReader(table, columns).read(hints);
}

}  // namespace locus
