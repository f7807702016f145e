#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/base/parallel.hpp"
#include "core/base/progress.hpp"
#include "core/base/units.hpp"
#include "core/math/even_range.hpp"
#include "core/physics/dot_spacing.hpp"
#include "core/shot/shot.hpp"
#include "core/shot/trajectory.hpp"

namespace locus {

/// A sweep along a number other than the offset, which stays fixed.
struct Variation {
  std::string key;    ///< The number's name in a scene file and in a table.
  std::string label;  ///< Its name in a figure.
  Dimension dimension{};
  EvenRange values;
  double offset = 0;
  std::function<Setup(double)> setupAt;  ///< Throws Error for a value that is not allowed.
};

/// The shots of a sweep in order, whatever it runs along.
struct SweepAxis {
  Setup setup;
  EvenRange values;
  /// Gives the setup and the offset at one of the values. Empty if the values are offsets, and then
  /// the shots share `setup` and run side by side in vector lanes.
  std::function<std::pair<Setup, double>(double)> shotAt = {};

  [[nodiscard]] std::pair<Setup, double> at(double value) const {
    return shotAt ? shotAt(value) : std::pair{setup, value};
  }
  [[nodiscard]] std::pair<Setup, double> operator[](std::size_t index) const {
    return at(values[index]);
  }
};

struct Comparison;

/// A range of shots that differ in one number, with the dots that each leaves.
struct Sweep {
  Setup setup;  ///< With a variation, that of one of its values.
  EvenRange offsets;
  DotSpacing dots;
  std::optional<Variation> variation = {};  ///< Nothing: the sweep runs along `offsets`.
  std::vector<Comparison> comparisons;

  [[nodiscard]] const EvenRange& values() const { return variation ? variation->values : offsets; }
  [[nodiscard]] SweepAxis axis() const;
  /// The sweep of offsets at one value of the variation.
  [[nodiscard]] Sweep at(double value) const;
};

/// Another case, which figures draw more faintly.
struct Comparison {
  std::string label;  ///< How it differs.
  Sweep sweep;
  std::optional<double> offset;  ///< Nothing: that of the shot that it is compared with.
};

/// Simulates every shot and hands them over in order, a few at a time, so that memory does not
/// grow with their number.
void runSweep(const SweepAxis& axis, Threads threads, const Progress& progress,
              const std::function<void(std::span<const Shot>)>& take);

/// The same for shots that become text, which costs more than simulating them. `textOf` runs on
/// several threads, and is given the number of its first shot. `write` gets the texts in order.
void writeSweep(const SweepAxis& axis, Threads threads, const Progress& progress,
                const std::function<std::string(std::size_t, std::span<const Shot>)>& textOf,
                const std::function<void(std::string_view)>& write);

/// The shots of a short sweep.
std::vector<Shot> allShots(const SweepAxis& axis);

struct SweepSummary {
  std::size_t count = 0;
  std::optional<Angle> minSeparation;
  std::optional<Angle> maxSeparation;
};

SweepSummary summarise(const SweepAxis& axis, Threads threads, const Progress& progress);

}  // namespace locus
