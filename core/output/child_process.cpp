#include "core/output/child_process.hpp"

#include <array>
#include <cerrno>
#include <csignal>
#include <system_error>
#include <utility>

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace locus {

ChildProcess::ChildProcess(std::vector<std::string> arguments)
    : messages_(std::tmpfile(), std::fclose) {
  std::array<int, 2> ends{};
  if (!messages_ || ::pipe2(ends.data(), O_CLOEXEC) != 0) {
    throw std::system_error(errno, std::generic_category());
  }
  std::vector<char*> words;
  words.reserve(arguments.size() + 1);
  for (std::string& argument : arguments) words.push_back(argument.data());
  words.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, fileno(messages_.get()), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, fileno(messages_.get()), STDERR_FILENO);
  const int error = ::posix_spawnp(&pid_, words[0], &actions, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  ::close(ends[0]);
  if (error != 0) {
    ::close(ends[1]);
    throw std::system_error(error, std::generic_category());
  }
  input_ = ends[1];
}

ChildProcess::~ChildProcess() {
  if (pid_ < 0) return;
  ::kill(pid_, SIGKILL);
  wait();
}

bool ChildProcess::feed(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t written = ::write(input_, bytes.data(), bytes.size());
    if (written < 0) return false;
    bytes.remove_prefix(static_cast<std::size_t>(written));
  }
  return true;
}

int ChildProcess::wait() {
  ::close(input_);
  const pid_t pid = std::exchange(pid_, -1);
  int status = -1;
  while (::waitpid(pid, &status, 0) < 0 && errno == EINTR) ::kill(pid, SIGKILL);  // Ctrl-C.
  return status;
}

std::optional<std::string> ChildProcess::finish() {
  const int status = wait();
  std::array<char, 400> start{};
  const ssize_t size = ::pread(fileno(messages_.get()), start.data(), start.size(), 0);
  if (size > 0) {
    const std::string text(start.data(), static_cast<std::size_t>(size));
    return text.substr(0, text.find('\n'));
  }
  if (status == 0) return std::nullopt;
  return WIFEXITED(status) ? fmt::format("exit status {}", WEXITSTATUS(status))
                           : fmt::format("killed by signal {}", WTERMSIG(status));
}

}  // namespace locus
