#pragma once

#include "core/tracks/recording.hpp"

namespace locus {

/// Throws a `Question` whose message is `doubt`, and then each answer with its flag.
[[noreturn]] void ask(const std::string& doubt, const std::string& flag,
                      std::vector<Answer> answers, const TableHead& head = {});

[[noreturn]] void askFrameRate(const std::string& doubt, const TableHead& head = {});

}  // namespace locus
