#pragma once

#include <functional>

namespace locus {

/// Long jobs call this often with the fraction done, always on the calling thread. Throwing from
/// it cancels the job.
using Progress = std::function<void(double)>;

inline void noProgress(double /*fraction*/) {}

}  // namespace locus
