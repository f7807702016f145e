#pragma once

// Standard error, and the signals that reach a program in a terminal.

#include <string>
#include <string_view>

#include "core/base/error.hpp"
#include "core/base/progress.hpp"
#include "core/base/time_left.hpp"

namespace locus {

/// From now on, Ctrl-C and the other signals that ask to stop remove any unfinished files and end
/// the program at once, whatever it is doing. A signal that the parent set to be ignored stays
/// ignored. A closed pipe or a limit on file size becomes a failed write. Call this before any
/// thread is started.
void catchSignals();

/// One line on standard error, after the program's name.
void tell(std::string_view message);
void warn(const Warnings& warnings);

/// Shows how far a slow job has come, if standard error is a terminal. Terminal or not, it warns
/// once of a job that will take long.
class ProgressLine {
public:
  explicit ProgressLine(std::string job);
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine();

  [[nodiscard]] Progress callback();
  /// Takes the line away, before other output.
  void clear();
  /// Leaves only the warning, for a job whose own output goes to the terminal.
  void hidePercentage() { showsPercentage_ = false; }

private:
  void update(double fraction);

  std::string job_;
  bool showsPercentage_;
  bool shown_ = false;
  bool warned_ = false;
  double nextUpdate_;  ///< In seconds of the steady clock.
  TimeLeft timeLeft_;
};

/// Seconds from some fixed moment, by a clock that never goes back.
double steadySeconds();

}  // namespace locus
