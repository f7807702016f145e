#pragma once

#include <cstdint>
#include <string>

namespace locus {

enum class Dimension : std::uint8_t {
  None,
  Length,
  Mass,
  Time,
  Speed,
  Spin,
  Momentum,
  Energy,
  Force
};

/// Labels for the numbers in a figure. They change no number, and are all empty if none were given.
struct Units {
  std::string length;
  std::string mass;
  std::string time;

  /// Such as "kg·m/s". Metres, kilograms and seconds give joules and newtons.
  [[nodiscard]] std::string of(Dimension dimension) const;
  /// The same after a space, to follow a number.
  [[nodiscard]] std::string suffix(Dimension dimension) const;
  /// A quantity's name with its unit in brackets, for an axis.
  [[nodiscard]] std::string titled(const std::string& name, Dimension dimension) const;
};

}  // namespace locus
