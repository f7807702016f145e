#pragma once

#include <array>

#include "core/output/animation.hpp"

namespace locus {

/// Runs each frame through `prepare(picture, work)` and then, in order, `consume(work)`. With two
/// threads, one frame is prepared while the one before is consumed; only those two are ever held.
template <class Work, class Prepare, class Consume>
void pipeFrames(const Animation& animation, const Prepare& prepare, const Consume& consume) {
  const Film& film = animation.film;
  std::array<Work, 2> slots;
  for (std::size_t i = 0; i <= film.length; ++i) {
    // The first task runs on the calling thread, where a film may report progress of its own.
    parallelFor(2, {std::min(animation.threads.count, 2)}, [&](std::size_t task) {
      if (task == 0 && i < film.length) prepare(film.frame(i).picture, slots.at(i % 2));
      if (task == 1 && i > 0) consume(slots.at((i - 1) % 2));
    });
    animation.progress(static_cast<double>(i) / static_cast<double>(film.length));
  }
}

}  // namespace locus
