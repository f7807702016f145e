#pragma once

#include <string_view>

namespace locus {

/// Smooth balls: there is no force across the line of centres, so spin never changes. This law
/// holds nothing, and the engines compile no code for it.
struct Frictionless {
  static constexpr std::string_view name = "frictionless";
};

}  // namespace locus
