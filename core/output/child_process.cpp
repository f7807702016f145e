#include "core/output/child_process.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <system_error>
#include <utility>

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/base/language.hpp"
#include "core/base/text.hpp"
#include "core/base/unicode.hpp"

namespace locus {

ChildProcess::ChildProcess(std::vector<std::string> arguments, Pipe pipe)
    : messages_(std::tmpfile(), std::fclose) {
  std::array<int, 2> ends{};
  if (!messages_ || ::pipe2(ends.data(), O_CLOEXEC) != 0) {
    throw std::system_error(errno, std::generic_category());
  }
  if (pipe == Pipe::Output) std::swap(ends[0], ends[1]);  // The first end is the child's.
  ::fcntl(ends[0], F_SETPIPE_SZ, 1 << 20);  // A whole frame then takes a few turns, and not dozens.
  std::vector<char*> words;
  words.reserve(arguments.size() + 1);
  for (std::string& argument : arguments) words.push_back(argument.data());
  words.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, fileno(messages_.get()), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, fileno(messages_.get()), STDERR_FILENO);
  posix_spawn_file_actions_adddup2(&actions, ends[0],
                                   pipe == Pipe::Input ? STDIN_FILENO : STDOUT_FILENO);
  // The child must not inherit the signals that this program blocks.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
  const auto deferred = deferInterrupts();
  const int error = ::posix_spawnp(&pid_, words[0], &actions, &attributes, words.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  ::close(ends[0]);
  if (error != 0) {
    ::close(ends[1]);
    throw std::system_error(error, std::generic_category());
  }
  pipe_ = ends[1];
  killing_.emplace([pid = pid_] {
    ::kill(pid, SIGKILL);
    ::waitpid(pid, nullptr, 0);
  });
}

ChildProcess::~ChildProcess() {
  if (pid_ < 0) return;
  ::kill(pid_, SIGKILL);
  wait();
}

bool ChildProcess::feed(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t written = ::write(pipe_, bytes.data(), bytes.size());
    if (written < 0) return false;
    bytes.remove_prefix(static_cast<std::size_t>(written));
  }
  return true;
}

bool ChildProcess::hasOutput() const {
  pollfd watched{pipe_, POLLIN, 0};
  return ::poll(&watched, 1, -1) > 0 && (watched.revents & POLLIN) != 0;
}

bool ChildProcess::read(std::span<std::uint8_t> bytes) const {
  while (!bytes.empty()) {
    const ssize_t count = ::read(pipe_, bytes.data(), bytes.size());
    if (count <= 0) return false;
    bytes = bytes.subspan(static_cast<std::size_t>(count));
  }
  return true;
}

std::optional<std::string> ChildProcess::nextMessage() {
  std::string line(4096, '\0');  // A longer line comes in parts.
  const ssize_t size = ::pread(fileno(messages_.get()), line.data(), line.size(), messagesRead_);
  const std::size_t end = line.find('\n');
  if (end == std::string::npos && size < std::ssize(line)) return std::nullopt;
  line.resize(std::min(end, line.size() - 1));
  messagesRead_ += std::ssize(line) + 1;
  return line;
}

int ChildProcess::wait() {
  ::close(pipe_);
  const pid_t pid = std::exchange(pid_, -1);
  int status = -1;
  ::waitpid(pid, &status, 0);
  killing_.reset();
  return status;
}

ChildProcess::Ending ChildProcess::finish() {
  const int status = wait();
  std::array<char, 400> start{};
  const ssize_t size = ::pread(fileno(messages_.get()), start.data(), start.size(), 0);
  std::string messages(start.data(), static_cast<std::size_t>(std::max<ssize_t>(size, 0)));
  std::ranges::replace(messages, '\n', ' ');
  Ending ending{.messages = printable(trimmed(messages))};
  if (status != 0) {
    ending.failure = WIFEXITED(status) ? tr("exit status {number}", WEXITSTATUS(status))
                                       : tr("killed by signal {number}", WTERMSIG(status));
  }
  return ending;
}

}  // namespace locus
