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

/// Reads every ball in a file's bytes. Where one flag would settle a doubt, it throws a `Question`.
/// Its messages start with the file's `name`.
Recording readTracks(std::string_view bytes, const std::string& name, const ReadingHints& hints);

}  // namespace locus
