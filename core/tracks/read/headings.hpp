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
  /// Whether it is a frame and no time, or a time in frames such as Kinovea's "Time (F)".
  [[nodiscard]] bool countsFrames() const;
  /// Whether the column could say which puck a row is of.
  [[nodiscard]] bool namesAPuck() const;
  /// The run that Capstone or Logger Pro may have taken the column from, or nothing.
  [[nodiscard]] std::string run() const;
  /// The name without the x of its axis, as in "left" for "left_x".
  [[nodiscard]] std::string markerName() const;
  /// The size of the heading's unit in seconds, metres or radians, if that is known.
  [[nodiscard]] std::optional<double> scale() const;
};

/// Stands for the y of a track along one line.
inline constexpr std::size_t noColumn = static_cast<std::size_t>(-1);

bool isUnit(const std::string& word);

/// The x and y column of each position, in order. Two names pair up when they differ only by an x
/// for a y; velocities, momenta, and pixels beside other lengths are left out.
std::vector<std::array<std::size_t, 2>> positionPairs(std::span<const Heading> headings);

/// The positions along one line, such as those of gliders on an air track. Each y is `noColumn`.
std::vector<std::array<std::size_t, 2>> linePositions(std::span<const Heading> headings);

/// The column of each position's own angle, or `noColumn`. Its heading is a word for an angle, and
/// otherwise has only words that the position's has too; that leaves out Tracker's θ_r and θ_v.
std::vector<std::size_t> angleColumns(std::span<const Heading> headings,
                                      std::span<const std::array<std::size_t, 2>> positions);

}  // namespace locus
