#pragma once

#include <chrono>
#include <exception>
#include <string>
#include <string_view>

#include "core/base/error.hpp"
#include "core/base/progress.hpp"

/// Standard error, and the signals that reach a program in a terminal.
namespace locus {

/// Thrown at the next safe point after Ctrl-C, so that unwinding removes unfinished files.
class Interrupted : public std::exception {};

/// Turns the signals that ask to stop into Interrupted, and those for a closed pipe or a file size
/// limit into failed writes.
void catchSignals();

void throwIfInterrupted();

/// If a signal asked to stop, ends the process by it, so that a calling script stops too.
void honourInterrupt();

/// One line on standard error, after the program's name.
void tell(std::string_view message);

void warn(const Warnings& warnings);

/// Shows how far a job has come, if it is slow and standard error is a terminal.
class ProgressLine {
public:
  explicit ProgressLine(std::string job);

  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ProgressLine(ProgressLine&&) = delete;
  ProgressLine& operator=(ProgressLine&&) = delete;
  ~ProgressLine();

  /// Also throws Interrupted.
  [[nodiscard]] Progress callback();

  /// Takes the line away, before other output.
  void clear();

private:
  std::string job_;
  bool terminal_;
  bool shown_ = false;
  std::chrono::steady_clock::time_point due_;
};

}  // namespace locus
