#include "core/base/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <optional>

#include "core/base/language.hpp"

#ifdef _OPENMP
#include <omp.h>
#endif

namespace locus {

#ifdef _OPENMP
Threads allCores() {
  return {omp_get_num_procs()};
}

Threads defaultThreads() {
  return {std::min(omp_get_max_threads(), omp_get_thread_limit())};
}
#else
Threads allCores() {
  return {};
}

Threads defaultThreads() {
  return {};
}
#endif

void parallelFor(std::size_t count, Threads threads, const std::function<void(std::size_t)>& work) {
  if (threads.count <= 1 || count <= 1) {
    for (std::size_t i = 0; i < count; ++i) work(i);
    return;
  }
  std::exception_ptr failure;
  std::size_t failedAt = count;
#pragma omp parallel for schedule(static) num_threads(threads.count) default(none) \
    shared(count, work, failure, failedAt)
  for (std::size_t i = 0; i < count; ++i) {
    try {
      work(i);
    } catch (...) {
#pragma omp critical
      if (i < failedAt) {
        failedAt = i;
        failure = std::current_exception();
      }
    }
  }
  if (failure) std::rethrow_exception(failure);
}

void parallelJobs(std::size_t count, Threads threads,
                  const std::function<void(std::size_t)>& work) {
  const bool isEnglish = currentLanguage() == "en";
  std::atomic<std::size_t> next = 0;
  parallelFor(std::min(count, static_cast<std::size_t>(threads.count)), threads, [&](std::size_t) {
    std::optional<InEnglish> english;
    if (isEnglish) english.emplace();
    for (std::size_t job = next++; job < count; job = next++) work(job);
  });
}

void parallelPasses(std::size_t passes, std::size_t count, std::size_t span, Threads threads,
                    const std::function<void(std::size_t, std::size_t)>& work) {
  const auto shares = static_cast<std::size_t>(threads.count);
  const auto edge = [&](std::size_t share) { return count * share / shares; };
  // With each pass a thread keeps a span further from its neighbours. That leaves a wedge at each
  // edge, which must stay small beside a share.
  const std::size_t most = shares == 1 ? passes : std::max<std::size_t>(1, edge(1) / (8 * span));
  for (std::size_t first = 0; first < passes; first += most) {
    const std::size_t depth = std::min(most, passes - first);
    parallelFor(shares, threads, [&](std::size_t share) {
      const std::size_t skew = share == 0 ? span : 2 * span;
      const std::size_t end = edge(share + 1);
      const std::size_t lastFront = share + 1 == shares ? end + span * depth : end;
      for (std::size_t front = edge(share); front < lastFront; ++front) {
        for (std::size_t pass = 0; pass < depth && edge(share) + skew * pass <= front; ++pass) {
          if (front - span * pass < end) work(first + pass, front - span * pass);
        }
      }
    });
    if (depth == 1) continue;
    parallelFor(shares - 1, threads, [&](std::size_t share) {
      for (std::size_t pass = 1; pass < depth; ++pass) {
        for (std::size_t i = 0; i < 2 * span * pass; ++i)
          work(first + pass, edge(share + 1) - span * pass + i);
      }
    });
  }
}

}  // namespace locus
