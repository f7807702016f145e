#include "core/base/parallel.hpp"

#include <exception>

#include <omp.h>

namespace locus {

Threads allCores() {
  return {omp_get_num_procs()};
}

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

}  // namespace locus
