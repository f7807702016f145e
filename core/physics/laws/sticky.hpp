#pragma once

#include <string_view>

namespace locus {

/// Balls that join at first touch, and move on as one rigid body. Only shots can have them.
struct Sticky {
  static constexpr std::string_view name = "sticky";
};

}  // namespace locus
