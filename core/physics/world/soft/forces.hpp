#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "core/physics/world/soft/swarm.hpp"
#include "core/physics/world/soft/watchdog.hpp"

namespace locus {

/// The contact forces in a swarm. Few balls touch at any time, so they are a short list of pushes,
/// not an array over all balls.
template <ForceLaw Law>
class Forces {
public:
  Forces(const World& world, const Swarm& swarm, Watchdog& watchdog)
      : world_(&world), swarm_(&swarm), watchdog_(&watchdog) {}

  /// Renews the block's pushes. `time` is only for the watchdog's message.
  void find(Block& block, double time) const {
    world_->material.isElastic() ? findPushes<false>(block, time) : findPushes<true>(block, time);
  }

private:
  /// The places in `close` of the pairs that touch. Each is written, and kept only if it does: a
  /// branch here would be a coin toss.
  std::span<const std::uint32_t> findTouching(Block& block) const {
    const Vec2* const position = swarm_->position.data();
    std::uint32_t* const touching = block.touching.data();
    std::size_t count = 0;
    std::uint32_t place = 0;
    for (const ClosePair& pair : block.close) {
      touching[count] = place++;
      count += squaredLength(position[pair.first] - position[pair.second]) < square(pair.reach)
                   ? 1U
                   : 0U;
    }
    return {touching, count};
  }

  [[nodiscard]] double reducedMass(std::uint32_t a, PartnerId b) const {
    return 1 / (swarm_->inverseMass[a] + (isWall(b) ? 0 : swarm_->inverseMass[b]));
  }

  [[nodiscard]] double approach(std::uint32_t a, PartnerId b, Vec2 normal) const {
    return dot((isWall(b) ? Vec2{} : swarm_->velocity[b]) - swarm_->velocity[a], normal);
  }

  [[gnu::cold]] void checkDeep(std::uint32_t a, PartnerId b, Vec2 normal, double overlap,
                               double through, double time) const {
    watchdog_->check({swarm_->idOf(a), swarm_->idOf(b), overlap, through, approach(a, b, normal),
                      reducedMass(a, b)},
                     time);
  }

  /// `Damped` is a constant so that elastic contacts need not read velocities.
  template <bool Damped>
  void findPushes(Block& block, double time) const {
    const std::span<const std::uint32_t> touching = findTouching(block);
    const std::size_t most = 2 * touching.size() + walls.size() * block.closeToWalls.size();
    if (block.pushes.size() < most) block.pushes.resize(most + most / 4);
    Push* next = block.pushes.data();
    const Vec2* const position = swarm_->position.data();

    const double* const inverseMass = swarm_->inverseMass.data();
    const Material material = world_->material;

    // The partners pass each other at an overlap of `through`.
    const auto force = [&](std::uint32_t a, PartnerId b, Vec2 normal, double overlap,
                           double through) {
      if (2 * overlap > through) checkDeep(a, b, normal, overlap, through, time);
      if (!Damped) return contactForce<Law>({material.stiffness(), 0}, overlap, 0.0);
      return contactForce<Law>(material.between(reducedMass(a, b)), overlap,
                               approach(a, b, normal));
    };

    for (const std::uint32_t place : touching) {
      const auto [a, b, reach] = block.close[place];
      const Vec2 apart = position[a] - position[b];
      const double distance = length(apart);
      if (distance == 0) continue;  // Exactly on top of each other, there is no way to push.
      const Vec2 normal = apart * (1 / distance);
      const Vec2 onFirst = normal * force(a, b, normal, reach - distance, reach);
      *next++ = {onFirst * inverseMass[a], a, b};
      *next = {onFirst * -inverseMass[b], b, a};
      next += block.owns(b) ? 1 : 0;
    }
    for (const std::uint32_t a : block.closeToWalls) {
      const double radius = swarm_->radius[a];
      forWallsWithin(world_->box, position[a], radius, [&](PartnerId wall, double distance) {
        const Vec2 normal = wallOf(wall).normal;
        *next++ = {
            normal * (force(a, wall, normal, radius - distance, 2 * radius) * inverseMass[a]), a,
            wall};
      });
    }
    block.pushCount = static_cast<std::size_t>(next - block.pushes.data());
  }

  const World* world_;
  const Swarm* swarm_;
  Watchdog* watchdog_;
};

}  // namespace locus
