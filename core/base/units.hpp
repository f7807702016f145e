#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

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

/// A unit that numbers are shown in.
struct ShownUnit {
  std::string name;
  double size = 1;  ///< In the scene's own unit.

  [[nodiscard]] std::string titled(const std::string& quantity) const {
    return name.empty() ? quantity : quantity + " (" + name + ")";
  }
};

/// The size of a unit such as "mm" in SI units; nothing if it is not one of this dimension.
std::optional<double> sizeInSi(std::string_view unit, Dimension dimension);

/// Labels for the numbers in a figure. They change no number, and are all empty if none were given.
struct Units {
  std::string length;
  std::string mass;
  std::string time;
  bool nuclear = false;  ///< Whether the balls are the size of nuclei.

  [[nodiscard]] bool isSi() const { return length == "m" && mass == "kg" && time == "s"; }
  /// For numbers about as large as `typical`. Nuclei in SI units get fm, u, and MeV or keV.
  [[nodiscard]] ShownUnit shown(Dimension dimension, double typical) const;

  /// Such as "kg·m/s". Metres, kilograms and seconds give joules and newtons.
  [[nodiscard]] std::string of(Dimension dimension) const;
  /// The same after a space, to follow a number.
  [[nodiscard]] std::string suffix(Dimension dimension) const;
  /// A quantity's name with its unit in brackets, for an axis.
  [[nodiscard]] std::string titled(const std::string& name, Dimension dimension) const;
};

}  // namespace locus
