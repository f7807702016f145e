#pragma once

#include <cstdint>
#include <string>

namespace locus::bench {

struct Cost {
  double seconds = 0;
  double peakBytes = 0;
  std::uint32_t hash = 0;  ///< CRC-32 of the standard output.
};

/// The quickest of `tries` runs of a shell command, as a whole process. It must succeed.
Cost measure(const std::string& command, int tries = 3);

/// The yardstick for a shot: the classic program's 20,000 constant-force steps, built with -O2.
/// Returns the separation in degrees.
double plainShot(double offset);

/// The same, but with no work on the force between contacts.
double leanShot(double offset);

}  // namespace locus::bench
