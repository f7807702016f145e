#pragma once

#include <optional>
#include <span>
#include <string_view>

namespace locus {

/// The one of `words` that a user who typed `typed` most likely meant: a near spelling, a known
/// synonym, or a word that it abbreviates. Nothing if there is none, since a wild guess misleads.
std::optional<std::string_view> suggestionFor(std::string_view typed,
                                              std::span<const std::string_view> words);

}  // namespace locus
