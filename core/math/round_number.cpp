#include "core/math/round_number.hpp"

#include <array>
#include <cmath>

#include <fmt/core.h>

#include "core/base/text.hpp"

namespace locus {
namespace {

/// The round numbers on both sides of `value`, rising. They are read from text, which gives the
/// nearest double on every platform; std::pow does not promise that.
std::array<double, 6> roundNumbersNear(double value) {
  const double power = std::floor(std::log10(value));
  std::array<double, 6> numbers{0.5, 1, 2, 5, 10, 20};
  for (double& number : numbers) {
    number = parseNumber(fmt::format("{}e{}", number, power)).value_or(value);
  }
  return numbers;
}

}  // namespace

double roundDown(double value) {
  double found = value;
  for (const double number : roundNumbersNear(value)) {
    if (number <= value) found = number;
  }
  return found;
}

double roundedTo(double value, double grain) {
  constexpr int digits = 9;  // So that rounding in the product does not show.
  return rounded(std::round(value / roundDown(grain)) * roundDown(grain), digits);
}

double roundUp(double value) {
  for (const double number : roundNumbersNear(value)) {
    if (number >= value) return number;
  }
  return value;
}

}  // namespace locus
