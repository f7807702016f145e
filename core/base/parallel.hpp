#pragma once

#include <cstddef>
#include <functional>

namespace locus {

/// How many threads a job may use. It never changes a result.
struct Threads {
  int count = 1;
};

Threads allCores();

/// Calls `work` for each index below `count`, and rethrows the failure with the lowest index. Each
/// thread takes the same contiguous run on every call, so its data stay in its cache.
void parallelFor(std::size_t count, Threads threads, const std::function<void(std::size_t)>& work);

}  // namespace locus
