#include "core/physics/world/simulation.hpp"

#include <utility>

namespace locus {

std::unique_ptr<Simulation> simulate(const World& world, Threads threads, HitSink sink) {
  return world.material.isRigid() ? simulateRigid(world, sink)
                                  : simulateSoft(world, threads, std::move(sink));
}

}  // namespace locus
