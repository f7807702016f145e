#pragma once

#include "core/tracks/read/columns.hpp"

namespace locus {

/// How many ticks of a table's `clock` column make a second, where `track` has its readings as its
/// times. It asks if seconds are implausible and nothing says what else they are. A guess or a
/// frame rate is noted in `file`.
double ticksPerSecond(const TextTable& table, const Columns& columns, std::size_t clock,
                      const Track& track, const ReadingHints& hints, Recording& file);

}  // namespace locus
