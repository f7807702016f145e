#pragma once

#include <cstdint>
#include <cstdio>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <sys/types.h>

#include "core/output/interrupt.hpp"

namespace locus {

/// A program that is fed or read through a pipe, and stopped if it is abandoned. No shell is
/// involved. The caller must ignore SIGPIPE.
class ChildProcess {
public:
  /// Which of its standard streams is the pipe.
  enum class Pipe : std::uint8_t { Input, Output };

  /// Looks for `arguments[0]` on the PATH. Throws std::system_error if it cannot be started.
  explicit ChildProcess(std::vector<std::string> arguments, Pipe pipe = Pipe::Input);

  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  /// False once the program has stopped reading.
  [[nodiscard]] bool feed(std::string_view bytes) const;

  /// Waits until there is output, and is false if there will be no more.
  [[nodiscard]] bool hasOutput() const;
  /// False if the output ends before `bytes` is full.
  [[nodiscard]] bool read(std::span<std::uint8_t> bytes) const;
  /// The next whole line that it has printed on standard error, if there is one yet.
  std::optional<std::string> nextMessage();

  struct Ending {
    std::optional<std::string> failure;  ///< How it ended, unless with status 0.
    std::string messages;                ///< The start of what it printed, on one line.
  };
  /// Closes the pipe and waits.
  Ending finish();

private:
  int wait();

  std::unique_ptr<std::FILE, int (*)(std::FILE*)> messages_;
  off_t messagesRead_ = 0;
  int pipe_ = -1;
  pid_t pid_ = -1;
  std::optional<OnInterrupt> killing_;
};

}  // namespace locus
