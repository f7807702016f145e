#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace locus {

/// A column's heading, split into a name and a unit.
struct Heading {
  std::string written;
  std::string name;  ///< The name is in lower case, without its unit.
  std::string unit;

  explicit Heading(const std::string& text);

  [[nodiscard]] bool isTime() const;
  [[nodiscard]] bool isFrame() const;
  /// The size of the heading's unit in seconds or metres, if that is known.
  [[nodiscard]] std::optional<double> scale() const;
};

bool isUnit(const std::string& word);

/// The x and y column of each position, in order. Two names pair up when they differ only by an x
/// for a y; velocities, momenta and the like are left out.
std::vector<std::array<std::size_t, 2>> positionPairs(std::span<const Heading> headings);

}  // namespace locus
