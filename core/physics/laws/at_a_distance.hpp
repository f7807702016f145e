#pragma once

#include <concepts>
#include <string_view>

#include "core/base/language.hpp"

namespace locus {

/// A force with no limit to its range. Its potential energy is strength / distance^power. Only
/// shots can have one.
template <class Law>
concept DistanceLaw = requires {
  { Law::power } -> std::convertible_to<int>;
};

/// Charges, or with a negative strength gravity.
struct InverseSquare {
  static constexpr std::string_view name = translatable("inverse-square");
  static constexpr int power = 1;
};

/// Parallel magnets, side by side.
struct Dipole {
  static constexpr std::string_view name = translatable("dipole");
  static constexpr int power = 3;
};

}  // namespace locus
