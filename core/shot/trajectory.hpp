#pragma once

#include <vector>

#include "core/shot/phase.hpp"
#include "core/shot/setup.hpp"

namespace locus {

/// One shot through time, as a sequence of phases. Loci, films and the controls all sample it.
class Trajectory {
public:
  Trajectory(const Setup& setup, double offset);

  /// In order. The first starts at time 0, and the last never ends.
  [[nodiscard]] std::span<const Phase> phases() const { return phases_; }

  /// `times` must rise.
  [[nodiscard]] std::vector<Snapshot> at(std::span<const double> times) const;
  [[nodiscard]] Snapshot at(double time) const { return at({&time, 1}).front(); }

  /// When the contact begins and ends; nothing for a miss.
  [[nodiscard]] std::optional<std::array<double, 2>> contact() const;

private:
  std::vector<Phase> phases_;
};

}  // namespace locus
