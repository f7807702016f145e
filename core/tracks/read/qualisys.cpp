#include "core/tracks/read/qualisys.hpp"

#include <algorithm>

#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/base/unicode.hpp"
#include "core/tracks/read/markers/plane.hpp"
#include "core/tracks/read/text_table.hpp"

namespace locus {
namespace {

constexpr std::string_view countKey = "NO_OF_MARKERS";
constexpr std::size_t qualisysPreambleBytes = 4096;

struct Layout {
  Separator separator = Separator::Tab;
  std::optional<double> rate;
  std::size_t count = 0;
  Cells names;
  Cells headings;
  Line firstRow;
  std::optional<std::size_t> time;
  std::optional<std::size_t> frame;
  std::vector<std::size_t> xColumns;
};

/// A spreadsheet may have saved the file again with its own separator.
Separator separatorIn(std::string_view text) {
  const std::size_t at = text.find_first_of("\t;,\n", text.find(countKey));
  const char letter = at == std::string_view::npos ? '\n' : text[at];
  if (letter == '\n') return Separator::Blanks;
  if (letter == '\t') return Separator::Tab;
  return letter == ';' ? Separator::Semicolon : Separator::Comma;
}

void readKey(Layout& layout, const Cells& cells, const std::string& place) {
  const double value = ungroupedNumberIn(cells[1]).value_or(0);
  if (cells[0] == "FREQUENCY" && value >= limits::smallest) layout.rate = value;
  if (cells[0] == "MARKER_NAMES") layout.names.assign(cells.begin() + 1, cells.end());
  if (cells[0] == "DATA_INCLUDED" && !cells[1].starts_with("3D"))
    fail("{}: this export holds {} data; export the 3D data instead", place, inQuotes(cells[1]));
  if (cells[0] == countKey) {
    if (value < 1 || 3 * value > limits::trackColumns)
      fail("{}: expected from 1 to {} markers", place, limits::trackColumns / 3);
    layout.count = static_cast<std::size_t>(value);
  }
  if (cells[0] == "Frame" || cells[0] == "Time" || cells[0].ends_with(" X"))
    layout.headings = cells;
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

Layout readPreamble(std::string_view text, const std::string& name) {
  Layout layout;
  layout.separator = separatorIn(text);
  Cells cells;
  for (Line line{.rest = text}; line.next();) {
    split(line.text, layout.separator, cells);
    if (cells.size() < 2) continue;
    if (layout.count > 0 && isRow(cells)) {
      layout.firstRow = line;
      return layout;
    }
    readKey(layout, cells, fmt::format("{}:{}", name, line.number));
  }
  fail("{}: no rows of positions follow the Qualisys preamble", name);
}

void findColumns(Layout& layout, const std::string& name) {
  for (std::size_t i = 0; i < layout.headings.size(); ++i) {
    if (layout.headings[i] == "Frame") layout.frame = i;
    if (layout.headings[i] == "Time") layout.time = i;
    if (layout.headings[i].ends_with(" X") || layout.headings[i] == "X")
      layout.xColumns.push_back(i);
  }
  if (!layout.xColumns.empty() && layout.separator != Separator::Blanks) return;
  std::size_t width = 0;
  Cells cells;
  Line line = layout.firstRow;
  do {
    split(line.text, layout.separator, cells);
    width = std::max(width, cells.size());
  } while (line.next());
  // The frame and the time come first, if they were exported.
  const std::size_t leading = width % 3;
  if (width - leading > 3 * layout.count) {
    fail("{}:{}: {} columns are too many for {} markers; export again with a row of headings", name,
         layout.firstRow.number, width, layout.count);
  }
  if (leading > 0) layout.frame = 0;
  if (leading > 1) layout.time = 1;
  layout.xColumns.clear();
  for (std::size_t x = leading; x < width; x += 3) layout.xColumns.push_back(x);
}

std::vector<SpacePath> readPaths(const Layout& layout, const std::string& name) {
  std::vector<SpacePath> paths(layout.xColumns.size());
  Cells cells;
  Line line = layout.firstRow;
  const auto numberAt = [&](std::size_t column) -> std::optional<double> {
    if (column >= cells.size() || isMissing(cells[column])) return std::nullopt;
    if (const auto number = ungroupedNumberIn(cells[column])) return number;
    fail("{}:{}: {} in column {} is not a number", name, line.number, inQuotes(cells[column]),
         column + 1);
  };
  const std::optional<std::size_t> clock = layout.time ? layout.time : layout.frame;
  const double rate = layout.time ? 1 : layout.rate.value_or(1);
  double rows = 0;
  double last = -infinity;
  std::string_view lastRow;
  do {
    split(line.text, layout.separator, cells);
    // With no clock, a row of empty cells is still a frame.
    if (cells.empty() && (clock || line.text.find_first_not_of(' ') == std::string_view::npos))
      continue;
    if (clock && line.text == lastRow) continue;
    const double time = (clock ? numberAt(*clock).value_or(-infinity) : rows++) / rate;
    if (!(time > last))
      fail("{}:{}: the time is missing here, or does not rise", name, line.number);
    last = time;
    lastRow = line.text;
    for (std::size_t i = 0; i < paths.size(); ++i) {
      const auto x = numberAt(layout.xColumns[i]);
      const auto y = numberAt(layout.xColumns[i] + 1);
      const auto z = numberAt(layout.xColumns[i] + 2);
      // A marker that the cameras lost is written as three zeros.
      if (x && y && z && (*x != 0 || *y != 0 || *z != 0)) paths[i].push_back({time, {*x, *y, *z}});
    }
  } while (line.next());
  return paths;
}

}  // namespace

bool isQualisys(std::string_view text) {
  return text.substr(0, qualisysPreambleBytes).find(countKey) != std::string_view::npos;
}

MarkerSet readQualisys(std::string_view text, const std::string& name, const ReadingHints& hints) {
  Layout layout = readPreamble(text, name);
  findColumns(layout, name);
  if (!layout.rate) layout.rate = hints.fps;
  if (!layout.time && !layout.rate)
    fail("{}: the preamble gives no FREQUENCY; give the frames per second with --fps", name);
  MarkerSet recording;
  recording.place = name;
  recording.file.metresPerUnit = 1e-3;
  recording.file.lengthUnit = "mm";
  recording.file.clock =
      layout.time ? fmt::format("Time (column {})", *layout.time + 1)
                  : fmt::format("the frame at {} frames a second", exact(layout.rate.value_or(0)));
  std::vector<std::vector<TrackPoint>> tracks = inTheirPlane(readPaths(layout, name));
  for (std::size_t i = 0; i < tracks.size(); ++i) {
    const bool named = i < layout.names.size() && !layout.names[i].empty();
    const std::string marker = named ? std::string(layout.names[i]) : std::to_string(i + 1);
    recording.markers.push_back(
        {marker, {"the marker " + printable(marker.substr(0, 60)), std::move(tracks[i])}});
  }
  return recording;
}

}  // namespace locus
