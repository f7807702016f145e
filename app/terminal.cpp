#include "app/terminal.hpp"

#include <chrono>
#include <csignal>
#include <cstdio>
#include <thread>
#include <utility>

#include <unistd.h>

#include "core/base/language.hpp"
#include "core/output/interrupt.hpp"

namespace locus {
namespace {

constexpr const char* eraseLine = "\r\033[K";

/// Seconds. A job that is over sooner shows no progress at all.
constexpr double firstUpdate = 0.3;
constexpr double updateInterval = 0.1;

/// If standard error itself fails, there is nowhere left to say so.
void print(const std::string& text) {
  static_cast<void>(std::fputs(text.c_str(), stderr));
}

/// Ends the process by the signal that it receives, so that a calling script stops too.
void awaitSignal(sigset_t signals) {
  int number = 0;
  if (::sigwait(&signals, &number) != 0) return;
  cleanUpAfterInterrupt();
  ::alarm(1);  // The message must not hold things up if nobody is reading standard error.
  print(std::string(::isatty(STDERR_FILENO) == 1 ? eraseLine : "") + "locus: interrupted\n");
  ::pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
  static_cast<void>(std::raise(number));
}

}  // namespace

void catchSignals() {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction inherited{};
    ::sigaction(number, nullptr, &inherited);
    if (inherited.sa_handler != SIG_IGN) sigaddset(&signals, number);
  }
  ::pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  std::thread(awaitSignal, signals).detach();
  for (const int number : {SIGPIPE, SIGXFSZ}) static_cast<void>(std::signal(number, SIG_IGN));
}

void tell(std::string_view message) {
  print(fmt::format("locus: {}\n", message));
}

void warn(const Warnings& warnings) {
  for (const std::string& warning : warnings) tell(tr("warning: {warning}", warning));
}

double steadySeconds() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

ProgressLine::ProgressLine(std::string job)
    : job_(std::move(job)),
      showsPercentage_(::isatty(STDERR_FILENO) == 1),
      nextUpdate_(steadySeconds() + firstUpdate) {}

ProgressLine::~ProgressLine() {
  clear();
}

void ProgressLine::clear() {
  if (std::exchange(shown_, false)) static_cast<void>(std::fputs(eraseLine, stderr));
}

Progress ProgressLine::callback() {
  return [this](double fraction) { update(fraction); };
}

void ProgressLine::update(double fraction) {
  const double now = steadySeconds();
  if (now < nextUpdate_) return;
  nextUpdate_ = now + updateInterval;
  const std::optional<std::string>& estimate = timeLeft_.update(now, fraction);
  if (estimate && !std::exchange(warned_, true)) {
    clear();
    warn(
        {tr("at its present rate this job will take {time}; Ctrl-C stops it, and leaves older "
            "files as they are",
            *estimate)});
  }
  if (!showsPercentage_) return;
  shown_ = true;
  print(fmt::format("{}{}: {:3.0f}%{}", eraseLine, job_, 100 * fraction,
                    estimate ? ", " + *estimate + " left" : ""));
}

}  // namespace locus
