#include "tests/bench/measure.hpp"

#include <array>
#include <chrono>
#include <cstdio>

#include <boost/crc.hpp>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/base/error.hpp"

namespace locus::bench {
namespace {

Cost once(const std::string& command) {
  std::array<int, 2> ends{};
  if (::pipe(ends.data()) != 0) fail("no pipe for: {}", command);
  const auto start = std::chrono::steady_clock::now();
  const pid_t child = ::fork();
  if (child == 0) {
    ::dup2(ends[1], STDOUT_FILENO);
    ::execl("/bin/sh", "sh", "-c", command.c_str(), nullptr);
    ::_exit(127);
  }
  ::close(ends[1]);
  boost::crc_32_type crc;
  std::array<char, 1U << 16U> piece{};
  for (ssize_t size = 0; (size = ::read(ends[0], piece.data(), piece.size())) > 0;) {
    crc.process_bytes(piece.data(), static_cast<std::size_t>(size));
  }
  ::close(ends[0]);
  int status = 0;
  rusage usage{};
  if (::wait4(child, &status, 0, &usage) < 0 || status != 0) fail("failed: {}", command);
  return {std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count(),
          1024.0 * static_cast<double>(usage.ru_maxrss), crc.checksum()};
}

}  // namespace

Cost measure(const std::string& command, int tries) {
  Cost best = once(command);
  while (--tries > 0) {
    if (const Cost again = once(command); again.seconds < best.seconds) best = again;
  }
  return best;
}

std::vector<Cost> shownInTurn(const std::vector<NamedCommand>& commands, int tries) {
  std::vector<Cost> best(commands.size(), {.seconds = std::numeric_limits<double>::infinity()});
  for (; tries > 0; --tries) {
    for (std::size_t i = 0; i < commands.size(); ++i) {
      if (const Cost cost = once(commands[i].command); cost.seconds < best[i].seconds)
        best[i] = cost;
    }
  }
  for (std::size_t i = 0; i < commands.size(); ++i) {
    fmt::print("  {:<50}{:>9.3f} s{:>8.0f} MB   hash {:08x}\n", commands[i].what, best[i].seconds,
               best[i].peakBytes / 1e6, best[i].hash);
  }
  static_cast<void>(std::fflush(stdout));
  return best;
}

Cost shown(std::string_view what, const std::string& command, int tries) {
  return shownInTurn({{std::string(what), command}}, tries).front();
}

void result(std::string_view what, double value, std::string_view target) {
  fmt::print("= {:<50}{:>9.4g}   (target: {})\n", what, value, target);
}

}  // namespace locus::bench
