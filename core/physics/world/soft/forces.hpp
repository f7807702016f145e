#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "core/base/for_each_where.hpp"
#include "core/physics/world/soft/particles.hpp"
#include "core/physics/world/soft/run_monitor.hpp"

namespace locus {

/// The contact forces among smooth soft balls of one material, in a box or none. Few balls touch at
/// any time, so they are a short list, not an array over all balls.
template <ForceLaw Law>
class Forces {
public:
  /// The forces follow from the present state alone.
  static constexpr bool hasMemory = false;

  Forces(const World& world, const Particles& particles, RunMonitor& monitor)
      : world_(&world), particles_(&particles), monitor_(&monitor) {}

  /// Renews the block's contact accelerations. `time` is only for the monitor's message.
  void find(Block& block, double time) const {
    world_->material.isElastic() ? findAccelerations<false>(block, time)
                                 : findAccelerations<true>(block, time);
  }

  /// Calls `visit` with the two places of each contact, at least once.
  template <class Visit>
  void forEachContact(const Block& block, const Visit& visit) const {
    for (const ContactAcceleration& contact : block.activeAccelerations())
      visit(contact.ball, contact.partner);
  }

private:
  /// The places in `close` of the pairs that touch.
  std::span<const std::uint32_t> findTouching(Block& block) const {
    const Vec2* const position = particles_->position.data();
    const ClosePair* const close = block.close.data();
    std::uint32_t* const touching = block.touching.data();
    std::size_t count = 0;
    forEachWhere(
        block.close.size(), [=](std::size_t i) { return close[i].touches(position); },
        [&](std::size_t i) { touching[count++] = static_cast<std::uint32_t>(i); });
    return {touching, count};
  }

  [[nodiscard]] double reducedMass(std::uint32_t a, PartnerId b) const {
    return 1 / (particles_->inverseMass[a] + (isWall(b) ? 0 : particles_->inverseMass[b]));
  }

  [[nodiscard]] double approach(std::uint32_t a, PartnerId b, Vec2 normal) const {
    return dot((isWall(b) ? Vec2{} : particles_->velocity[b]) - particles_->velocity[a], normal);
  }

  [[gnu::cold]] void checkDeep(std::uint32_t a, PartnerId b, Vec2 normal, double overlap,
                               double passingOverlap, double time) const {
    monitor_->check({particles_->idOf(a), particles_->idOf(b), overlap, passingOverlap,
                     approach(a, b, normal), reducedMass(a, b)},
                    time);
  }

  /// `Damped` is a constant so that elastic contacts need not read velocities.
  template <bool Damped>
  void findAccelerations(Block& block, double time) const {
    const std::span<const std::uint32_t> touching = findTouching(block);
    const std::size_t most =
        2 * touching.size() + (firstSegment - firstWall) * block.closeToWalls.size();
    if (block.accelerations.size() < most) block.accelerations.resize(most + most / 4);
    ContactAcceleration* next = block.accelerations.data();
    const Vec2* const position = particles_->position.data();

    const double* const inverseMass = particles_->inverseMass.data();
    const Material material = world_->material;

    // The partners pass each other at an overlap of `passingOverlap`.
    const auto force = [&](std::uint32_t a, PartnerId b, Vec2 normal, double overlap,
                           double passingOverlap) {
      if (2 * overlap > passingOverlap) checkDeep(a, b, normal, overlap, passingOverlap, time);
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
      const double radius = particles_->radius[a];
      world_->walls.forEachWithin(position[a], radius, [&](PartnerId wall, const WallGeometry& at) {
        const Vec2 normal = at.normal;
        const double distance = at.distance;
        *next++ = {
            normal * (force(a, wall, normal, radius - distance, 2 * radius) * inverseMass[a]), a,
            wall};
      });
    }
    block.accelerationCount = static_cast<std::size_t>(next - block.accelerations.data());
  }

  const World* world_;
  const Particles* particles_;
  RunMonitor* monitor_;
};

}  // namespace locus
