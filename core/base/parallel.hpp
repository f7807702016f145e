#pragma once

#include <cstddef>
#include <functional>

namespace locus {

/// How many threads a job may use. It never changes a result.
struct Threads {
  int count = 1;
};

Threads allCores();

/// What OMP_NUM_THREADS asks for, or else all cores.
Threads defaultThreads();

/// Calls `work` for each index below `count`, and rethrows the failure with the lowest index. Each
/// thread takes the same contiguous run on every call, so its data stay in its cache.
void parallelFor(std::size_t count, Threads threads, const std::function<void(std::size_t)>& work);

/// The same for jobs of unequal length, which each thread takes as it becomes free. They write in
/// the caller's language.
void parallelJobs(std::size_t count, Threads threads, const std::function<void(std::size_t)>& work);

/// Calls `work(pass, index)` for each pass over the indices below `count`, and to the same effect
/// as one pass after another, provided that work on an index reads only those within `span` of it,
/// and writes only its own. Several passes follow each other closely, so data too large for the
/// cache are fetched once for all of them (time skewing).
void parallelPasses(std::size_t passes, std::size_t count, std::size_t span, Threads threads,
                    const std::function<void(std::size_t, std::size_t)>& work);

}  // namespace locus
