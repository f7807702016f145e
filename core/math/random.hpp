#pragma once

#include <cstdint>
#include <random>

namespace locus {

/// Seeded random numbers that are the same on every platform: the standard fixes its engines, but
/// not its distributions.
class Random {
public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}

  /// Uniform from `low` up to `high`.
  double between(double low, double high) {
    return low + (high - low) * (static_cast<double>(engine_() >> 11U) * 0x1p-53);
  }

private:
  std::mt19937_64 engine_;
};

}  // namespace locus
