#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "core/lab/setup.hpp"
#include "core/physics/motion.hpp"

namespace locus {

/// Both balls of a shot at one time.
struct Moment {
  double time = 0;
  Motion striker;
  Motion target;
  double force = 0;  ///< Along the line of centres; 0 for rigid balls, whose hit is an impulse.
  double storedEnergy = 0;
};

/// The shot at each of `times`, which must rise. Moments inside the contact are part-steps of the
/// integrator itself, so watching a shot never changes it.
std::vector<Moment> trace(const Setup& setup, double offset, std::span<const double> times);

Moment momentAt(const Setup& setup, double offset, double time);

/// When the balls leave dots.
struct Dotting {
  double duration = 0;
  double interval = 0;

  /// How many dots there are, from time 0 to the duration.
  [[nodiscard]] double count() const;
  [[nodiscard]] double time(std::size_t dot) const;
  [[nodiscard]] std::vector<double> times() const;
  /// The same, followed by the duration itself.
  [[nodiscard]] std::vector<double> timesWithEnd() const;
};

}  // namespace locus
