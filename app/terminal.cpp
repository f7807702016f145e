#include "app/terminal.hpp"

#include <atomic>
#include <csignal>
#include <cstdio>
#include <utility>

#include <unistd.h>

namespace locus {
namespace {

using namespace std::chrono_literals;

std::atomic<int>& stopSignal() {
  static constinit std::atomic<int> number{0};
  return number;
}

void noteSignal(int number) {
  stopSignal() = number;
}

/// If standard error itself fails, there is nowhere left to say so.
void print(const std::string& text) {
  static_cast<void>(std::fputs(text.c_str(), stderr));
}

}  // namespace

void catchSignals() {
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction action{};
    ::sigaction(number, nullptr, &action);
    if (number == SIGHUP && action.sa_handler == SIG_IGN) continue;  // Under nohup.
    action.sa_handler = noteSignal;
    action.sa_flags = 0;  // Without SA_RESTART, a blocked read or write gives way too.
    ::sigaction(number, &action, nullptr);
  }
  for (const int number : {SIGPIPE, SIGXFSZ}) static_cast<void>(std::signal(number, SIG_IGN));
}

void throwIfInterrupted() {
  if (stopSignal() != 0) throw Interrupted();
}

void honourInterrupt() {
  const int number = stopSignal();
  if (number == 0) return;
  tell("interrupted");
  static_cast<void>(std::signal(number, SIG_DFL));
  static_cast<void>(std::raise(number));
}

void tell(std::string_view message) {
  print(fmt::format("locus: {}\n", message));
}

void warn(const Warnings& warnings) {
  for (const std::string& warning : warnings) tell("warning: " + warning);
}

ProgressLine::ProgressLine(std::string job)
    : job_(std::move(job)),
      terminal_(::isatty(STDERR_FILENO) == 1),
      due_(std::chrono::steady_clock::now() + 300ms) {}

ProgressLine::~ProgressLine() {
  clear();
}

void ProgressLine::clear() {
  if (std::exchange(shown_, false)) static_cast<void>(std::fputs("\r\033[K", stderr));
}

Progress ProgressLine::callback() {
  return [this](double fraction) {
    throwIfInterrupted();
    if (!terminal_ || std::chrono::steady_clock::now() < due_) return;
    due_ = std::chrono::steady_clock::now() + 100ms;
    shown_ = true;
    print(fmt::format("\r{}: {:3.0f}%", job_, 100 * fraction));
  };
}

}  // namespace locus
