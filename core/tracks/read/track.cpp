#include "core/tracks/read/track.hpp"

#include <algorithm>

#include "core/base/encoding.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/base/unicode.hpp"
#include "core/tracks/read/kinovea.hpp"
#include "core/tracks/read/markers/pucks.hpp"
#include "core/tracks/read/packed/packed_files.hpp"
#include "core/tracks/read/qualisys.hpp"
#include "core/tracks/read/rows.hpp"

namespace locus {
namespace {

constexpr std::size_t bytesSurveyed = 4096;

/// By the signatures of MP4 and QuickTime, AVI, Matroska and WebM, Windows Media, and MPEG.
bool isVideo(std::string_view bytes) {
  const auto has = [&](std::size_t at, std::string_view signature) {
    return at < bytes.size() && bytes.substr(at).starts_with(signature);
  };
  const bool boxed = bytes.starts_with('\0') &&
                     (has(4, "ftyp") || has(4, "moov") || has(4, "mdat") || has(4, "wide"));
  return boxed || (has(0, "RIFF") && has(8, "AVI ")) || has(0, "\x1A\x45\xDF\xA3") ||
         has(0, "\x30\x26\xB2\x75") || has(0, {"\0\0\1\xBA", 4});
}

MarkerSet readText(std::string_view text, const std::string& name, const ReadingHints& hints) {
  const std::string_view start = trimmed(text.substr(0, bytesSurveyed));
  if (start.find('\0') != std::string_view::npos)
    fail("{}: this is not a text file; export the table as CSV, TSV or .xlsx", name);
  if (const auto lines = static_cast<std::size_t>(std::ranges::count(text, '\n'));
      lines > limits::trackRows) {
    fail("{}: its {} lines pass the limit of {}; cut it down to the part around the hit", name,
         lines, limits::trackRows);
  }
  if (start.starts_with("<?xml") || start.starts_with("<object"))
    return readTrackerProject(text, name, hints);
  // Where the user numbers the columns, these are read as the plain tables that they also are.
  if (isQualisys(text) && !hints.columns) return readQualisys(text, name, hints);
  if (isKinovea(text) && !hints.columns) return readKinovea(text, name, hints);
  return readTable(text, name, hints);
}

/// Takes the first sheet that holds two pucks, or else two sheets that hold one each.
Recording readArchive(std::string_view bytes, const std::string& name, const ReadingHints& hints) {
  std::vector<std::pair<std::string, Recording>> found;
  std::string refusal;
  std::size_t longestRefused = 0;
  for (const auto& [part, text] : unpack(bytes, name)) {
    try {
      const std::string place = fmt::format("{}[{}]", name, printable(part.substr(0, 60)));
      found.emplace_back(part, pucksIn(readText(text, place, hints), hints));
    } catch (const Error& error) {
      // Other sheets hold notes and results, so the longest is the likeliest to be the recording.
      if (text.size() >= longestRefused) refusal = error.what();
      longestRefused = std::max(longestRefused, text.size());
    }
  }
  if (found.empty()) throw Error(refusal);
  const auto both =
      std::ranges::find_if(found, [](const auto& one) { return one.second.tracks.size() == 2; });
  const bool paired = both == found.end() && found.size() == 2 &&
                      found[0].second.lengthUnit == found[1].second.lengthUnit;
  auto& [part, file] = both == found.end() ? found.front() : *both;
  if (paired) {
    for (auto& [sheet, one] : found) one.tracks[0].columns += " of " + inQuotes(sheet);
    file.tracks.push_back(std::move(found[1].second.tracks[0]));
    for (const std::string& warning : found[1].second.warnings) file.warnings.push_back(warning);
  } else if (found.size() > 1) {
    file.warnings.push_back(fmt::format("{} parts of the file hold tracks, and only {} was read",
                                        found.size(), inQuotes(part)));
  }
  return std::move(file);
}

}  // namespace

Recording readTracks(std::string bytes, const std::string& name, const ReadingHints& hints) {
  const std::string file = printable(name);
  if (isVideo(bytes)) {
    fail(
        "{}: this is a video, and locus reads positions; mark each puck as a point mass in Tracker "
        "(physlets.org/tracker), then give the saved .trk project, or export t, x and y of both",
        file);
  }
  if (bytes.starts_with("PK\3\4")) return readArchive(bytes, file, hints);
  return pucksIn(readText(decodeText(std::move(bytes)), file, hints), hints);
}

}  // namespace locus
