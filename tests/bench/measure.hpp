#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

namespace locus::bench {

struct Cost {
  double seconds = 0;
  double peakBytes = 0;
  std::uint32_t hash = 0;  ///< CRC-32 of the standard output.
};

/// The quickest of `tries` runs of a shell command, as a whole process. It must succeed.
Cost measure(const std::string& command, int tries = 3);

/// The same, and prints the cost.
Cost shown(std::string_view what, const std::string& command, int tries = 5);

struct NamedCommand {
  std::string what;
  std::string command;
};

/// The same for several commands. They take turns, so that a busy spell on the computer slows them
/// all.
std::vector<Cost> shownInTurn(const std::vector<NamedCommand>& commands, int tries = 5);

/// Prints a figure beside its target.
void result(std::string_view what, double value, std::string_view target);

/// The seconds of the quickest of `tries` calls.
template <class Work>
double secondsOf(const Work& work, int tries = 5) {
  double best = std::numeric_limits<double>::infinity();
  for (; tries > 0; --tries) {
    const auto start = std::chrono::steady_clock::now();
    work();
    best = std::min(
        best, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  }
  return best;
}

/// The yardstick for a shot: the classic program's 20,000 constant-force steps, built with -O2.
/// Returns the separation in degrees.
double plainShot(double offset);

}  // namespace locus::bench
