#include "core/tracks/read/track.hpp"

#include <algorithm>
#include <exception>
#include <functional>

#include "core/base/language.hpp"
#include "core/base/limits.hpp"
#include "core/base/ranges.hpp"
#include "core/base/text.hpp"
#include "core/base/unicode.hpp"
#include "core/tracks/read/markers/balls.hpp"
#include "core/tracks/read/packed/packed_files.hpp"
#include "core/tracks/read/qualisys.hpp"
#include "core/tracks/read/rows.hpp"

namespace locus {
namespace {

constexpr std::size_t bytesSurveyed = 4096;

/// The points that a program followed: balls' centres, spots on their rims, or stray reflections.
struct Markers {
  Recording file;
  bool areBalls = false;
};

/// Kinovea writes a block of time, x and y for each trajectory, under a comment with its name.
Recording readKinovea(std::string_view text, const std::string& name, const ReadingHints& hints) {
  TextTable table = detectLayout(text, name, hints.decimal);
  table.separator = Separator::Blanks;
  table.width = 3;
  Columns columns{.headings = {Heading("T"), Heading("X"), Heading("Y")},
                  .sources = {{.x = 1, .y = 2, .clock = 0}},
                  .writer = Writer::Kinovea};
  if (!table.headings.empty() && table.headings.back() != std::vector<std::string>{"T", "X", "Y"}) {
    for (const std::string& word : table.headings.back()) columns.sources[0].name += word + " ";
  }
  return readRows(table, columns, hints);
}

Markers readText(std::string_view text, const std::string& name, const ReadingHints& hints,
                 Writer writer) {
  const std::string_view start = trimmed(text.substr(0, bytesSurveyed));
  if (const auto lines = static_cast<std::size_t>(std::ranges::count(text, '\n'));
      lines > limits::trackRows) {
    failAt(name, "its {} lines pass the limit of {}; cut it down to the part around the hit", lines,
           limits::trackRows);
  }
  if (start.starts_with("<?xml") || start.starts_with("<object"))
    return {readTrackerProject(text, name, hints)};
  // Where the user numbers the columns, these are read as the plain tables that they also are.
  if (isQualisys(text) && !hints.columns) {
    const auto [table, columns] = qualisysLayout(text, name);
    return {readRows(table, columns, hints), columns.areBalls};
  }
  if (start.find("#Kinovea Trajectory") != std::string_view::npos && !hints.columns)
    return {readKinovea(text, name, hints)};
  const TextTable table = detectLayout(text, name, hints.decimal);
  Columns columns = chooseColumns(table, hints.columns);
  if (columns.writer == Writer::Unknown) columns.writer = writer;
  return {readRows(table, columns, hints), columns.areBalls};
}

/// Adds a sheet's tracks as further runs, in the unit of those before.
void addSheet(Recording& file, Recording sheet, const std::string& title) {
  const bool converts = file.metresPerUnit > 0 && sheet.metresPerUnit > 0;
  const std::size_t firstRun = file.tracks.size();
  for (Track& track : sheet.tracks) {
    for (TrackPoint& mark : track.marks)
      mark.position = mark.position * (converts ? sheet.metresPerUnit / file.metresPerUnit : 1);
    track.run += firstRun;
    track.columns = tr("{columns} of {source}", track.columns, inQuotes(title));
    if (sheet.tracks.size() == 1) track.name = title;
  }
  if (file.tracks.empty()) {
    file = std::move(sheet);
    return;
  }
  append(file.tracks, sheet.tracks);
  for (const std::string& warning : sheet.warnings)
    file.warnings.push_back(inQuotes(title) + ": " + warning);
}

Markers readSheets(const std::vector<TableText>& sheets, const std::string& name,
                   const ReadingHints& hints) {
  std::vector<std::pair<std::string, Markers>> found;
  Warnings unread;
  std::exception_ptr refusal;
  std::size_t longestRefused = 0;
  for (const auto& [part, text] : sheets) {
    try {
      const std::string place = fmt::format("{}[{}]", name, printable(part.substr(0, 60)));
      found.emplace_back(part, readText(text, place, hints, Writer::Spreadsheet));
    } catch (const Error& error) {
      const auto* question = dynamic_cast<const Question*>(&error);
      if (question != nullptr && question->flag != "columns")
        unread.push_back(tr("a sheet was left out: {reason}", error.what()));
      // Other sheets hold notes and results, so the longest is the likeliest to be the recording.
      if (text.size() >= longestRefused) refusal = std::current_exception();
      longestRefused = std::max(longestRefused, text.size());
    }
  }
  if (found.empty()) std::rethrow_exception(refusal);
  // Beside sheets with headings, bare numbers are results.
  const auto isHeaded = [](const auto& one) {
    return std::ranges::any_of(one.second.file.head.headings,
                               [](auto& text) { return !text.empty(); });
  };
  if (std::ranges::any_of(found, isHeaded)) std::erase_if(found, std::not_fn(isHeaded));
  Markers all{.areBalls = found.size() == 1 && found[0].second.areBalls};
  for (auto& [part, sheet] : found) {
    addSheet(all.file, std::move(sheet.file), part);
    if (all.file.tracks.size() > limits::markers)
      failAt(name, "this passes the limit of {} markers", limits::markers);
  }
  append(all.file.warnings, unread);
  return all;
}

}  // namespace

/// By the signatures of MP4 and QuickTime, AVI, Matroska and WebM, Windows Media, and MPEG.
bool startsAsVideo(std::string_view bytes) {
  const auto has = [&](std::size_t at, std::string_view signature) {
    return at < bytes.size() && bytes.substr(at).starts_with(signature);
  };
  const bool boxed = bytes.starts_with('\0') &&
                     (has(4, "ftyp") || has(4, "moov") || has(4, "mdat") || has(4, "wide"));
  return boxed || (has(0, "RIFF") && has(8, "AVI ")) || has(0, "\x1A\x45\xDF\xA3") ||
         has(0, "\x30\x26\xB2\x75") || has(0, {"\0\0\1\xBA", 4});
}

std::vector<TableText> tablesIn(std::string_view bytes, const std::string& name) {
  const std::string file = printable(name);
  if (startsAsVideo(bytes)) {
    failAt(file, "this is a video under another name; give it its usual extension, such as .mp4");
  }
  if (bytes.starts_with("PK\3\4")) return unpack(bytes, file);
  std::string text = decodeText(bytes);
  if (text.find('\0') < bytesSurveyed)
    failAt(file, "this is not a text file; export the table as CSV, TSV or .xlsx");
  return {{"", std::move(text)}};
}

Recording readTracks(const std::vector<TableText>& tables, const std::string& name,
                     const ReadingHints& hints) {
  const std::string file = printable(name);
  Markers markers = tables.size() == 1 && tables[0].sheet.empty()
                        ? readText(tables[0].text, file, hints, Writer::Unknown)
                        : readSheets(tables, file, hints);
  return ballsIn(std::move(markers.file), markers.areBalls, file, hints);
}

}  // namespace locus
