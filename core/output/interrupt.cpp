#include "core/output/interrupt.hpp"

#include <utility>

namespace locus {
namespace {

struct Registry {
  std::recursive_mutex mutex;
  std::list<std::function<void()>> cleanUps;
};

/// Never destroyed, since an interrupt may come while the program is exiting.
Registry& registry() {
  static auto* const one = new Registry;
  return *one;
}

}  // namespace

OnInterrupt::OnInterrupt(std::function<void()> cleanUp) {
  const auto deferred = deferInterrupts();
  entry_ = registry().cleanUps.insert(registry().cleanUps.begin(), std::move(cleanUp));
}

OnInterrupt::~OnInterrupt() {
  const auto deferred = deferInterrupts();
  registry().cleanUps.erase(entry_);
}

std::unique_lock<std::recursive_mutex> deferInterrupts() {
  return std::unique_lock(registry().mutex);
}

void cleanUpAfterInterrupt() {
  registry().mutex.lock();
  for (const std::function<void()>& cleanUp : registry().cleanUps) cleanUp();
}

}  // namespace locus
