#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/error.hpp"
#include "core/math/vec2.hpp"
#include "core/tracks/recording.hpp"

namespace locus {

enum class DecimalMark : std::uint8_t { Point, Comma };

constexpr auto choiceNames(DecimalMark /*type*/) {
  return std::to_array<std::string_view>({"point", "comma"});
}

enum class TimeUnit : std::uint8_t { Seconds, Milliseconds, Microseconds, Frames, Days };

constexpr auto choiceNames(TimeUnit /*type*/) {
  return std::to_array<std::string_view>({"s", "ms", "us", "frames", "days"});
}

/// What the user says about a file, where the file itself does not.
struct ReadingHints {
  std::optional<double> fps;
  std::optional<std::string> columns;
  std::optional<DecimalMark> decimal;
  std::optional<std::string> pucks = {};  ///< Two tracks or markers, as in "left,right".
  std::optional<TimeUnit> timeUnit = {};
};

/// A text file, one sheet of a workbook as tab-separated text, or a Tracker project from a .trz.
struct TableText {
  std::string sheet;  ///< Empty for a text file.
  std::string text;

  bool operator==(const TableText&) const = default;
};

/// The texts in a file's bytes. There is at least one.
std::vector<TableText> tablesIn(std::string_view bytes, const std::string& name);

/// Whether a file starts as a video does.
bool startsAsVideo(std::string_view bytes);

/// Reads every ball in a file's texts. Where one flag would settle a doubt, it throws a `Question`.
/// Its messages start with the file's `name`.
Recording readTracks(const std::vector<TableText>& tables, const std::string& name,
                     const ReadingHints& hints);

inline Recording readTracks(std::string_view bytes, const std::string& name,
                            const ReadingHints& hints) {
  return readTracks(tablesIn(bytes, name), name, hints);
}

}  // namespace locus
