#pragma once

#include <functional>
#include <list>
#include <mutex>

namespace locus {

/// A clean-up, such as removing an unfinished file, for the case that the program is interrupted
/// while this object exists. It runs on another thread.
class OnInterrupt {
public:
  explicit OnInterrupt(std::function<void()> cleanUp);
  OnInterrupt(const OnInterrupt&) = delete;
  OnInterrupt& operator=(const OnInterrupt&) = delete;
  ~OnInterrupt();

private:
  std::list<std::function<void()>>::iterator entry_;
};

/// Makes an interrupt wait while the result exists, for steps that must not be left half done.
[[nodiscard]] std::unique_lock<std::recursive_mutex> deferInterrupts();

/// Runs every clean-up, the newest first. Any other thread that then starts or finishes a file
/// waits for ever, so the caller must end the process.
void cleanUpAfterInterrupt();

}  // namespace locus
