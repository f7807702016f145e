#pragma once

#include <cstdio>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <sys/types.h>

#include "core/output/interrupt.hpp"

namespace locus {

/// A program that is fed through its standard input, and stopped if it is abandoned. No shell is
/// involved. The caller must ignore SIGPIPE.
class ChildProcess {
public:
  /// Looks for `arguments[0]` on the PATH. Throws std::system_error if it cannot be started.
  explicit ChildProcess(std::vector<std::string> arguments);

  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ChildProcess(ChildProcess&&) = delete;
  ChildProcess& operator=(ChildProcess&&) = delete;
  ~ChildProcess();

  /// False once the program has stopped reading.
  [[nodiscard]] bool feed(std::string_view bytes) const;

  struct Ending {
    std::optional<std::string> failure;  ///< How it ended, unless with status 0.
    std::string messages;                ///< The start of what it printed, on one line.
  };
  /// Ends its input and waits.
  Ending finish();

private:
  int wait();

  std::unique_ptr<std::FILE, int (*)(std::FILE*)> messages_;
  int input_ = -1;
  pid_t pid_ = -1;
  std::optional<OnInterrupt> killing_;
};

}  // namespace locus
