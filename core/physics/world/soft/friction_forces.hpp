#pragma once

#include <map>

#include "core/physics/world/soft/particles.hpp"
#include "core/physics/world/soft/run_monitor.hpp"
#include "core/physics/world/world.hpp"

namespace locus {

/// The contact forces among soft balls that have friction, materials of their own or wall segments.
/// It also holds their spins. Its arrays are in the world's order, so sorting leaves them alone.
template <ForceLaw Law>
class FrictionForces {
public:
  /// A tangential spring remembers how far its contact has slipped.
  static constexpr bool hasMemory = true;

  FrictionForces(const World& world, const Particles& particles, RunMonitor& monitor)
      : world_(&world), particles_(&particles), monitor_(&monitor) {
    std::map<double, double> dampings;  // By restitution, since each takes a search.
    rotors_.reserve(world.balls.size());
    for (const Ball& ball : world.balls) {
      const double restitution = world.restitutionOf(ball);
      if (!dampings.contains(restitution))
        dampings[restitution] = world.material.withRestitution(restitution).between(1).damping;
      rotors_.push_back({ball.start.spin, ball.start.angle, 0,
                         ball.inverseMass() / world.inertiaOf(ball), dampings[restitution],
                         world.frictionOf(ball)});
    }
  }

  /// Renews the block's accelerations. Doing so again at the same time changes nothing.
  void find(Block& block, double time) {
    const Particles& balls = *particles_;
    block.accelerations.clear();
    for (std::uint32_t a = block.begin; a < block.end; ++a) rotorOf(a).angularAcceleration = 0;
    for (const auto& [a, b, reach] : block.close) {
      const Vec2 apart = balls.position[a] - balls.position[b];
      if (squaredLength(apart) >= square(reach) || apart == Vec2{}) continue;
      const double distance = length(apart);
      touch(block, {a, b, apart * (1 / distance), reach - distance, reach}, time);
    }
    for (const std::uint32_t a : block.closeToWalls) {
      const double radius = balls.radius[a];
      world_->walls.forEachTouching(
          balls.position[a], radius, [&](PartnerId wall, const WallGeometry& at) {
            touch(block,
                  {a, wall, at.normal, radius - at.distance, isSegment(wall) ? radius : 2 * radius},
                  time);
          });
    }
    block.accelerationCount = block.accelerations.size();
  }

  void kick(double dt, const Block& block) {
    for (std::uint32_t a = block.begin; a < block.end; ++a)
      rotorOf(a).spin += rotorOf(a).angularAcceleration * dt;
  }

  void drift(double dt, const Block& block) {
    for (std::uint32_t a = block.begin; a < block.end; ++a)
      rotorOf(a).angle += rotorOf(a).spin * dt;
  }

  /// A ball's spin and angle after a further kick, and then a part of a step.
  [[nodiscard]] Motion rotationOf(std::size_t ball, double kick, double time) const {
    const Rotor& rotor = rotors_[ball];
    return Motion{.spin = rotor.spin + rotor.angularAcceleration * kick, .angle = rotor.angle}
        .after(time, {}, rotor.angularAcceleration);
  }

private:
  /// One ball's copy of a contact's tangential spring. Both partners work out the same numbers, so
  /// no thread reads what another writes.
  struct Memory {
    PartnerId partner = 0;
    double time = 0;
    Coulomb::Spring spring;
  };

  struct Rotor {
    double spin = 0;
    double angle = 0;
    double angularAcceleration = 0;
    double inverseRimMass = 0;  ///< radius^2 over the moment of inertia.
    double dampingPerRootMass = 0;
    double friction = 0;
    std::vector<Memory> memories = {};
  };

  struct Contact {
    std::uint32_t first;
    PartnerId second;
    Vec2 normal;  ///< From the second to the first.
    double overlap;
    double passingOverlap;  ///< The overlap at which they pass through each other.
  };

  Rotor& rotorOf(std::uint32_t place) { return rotors_[particles_->id[place]]; }

  /// A contact that was not there one step ago has been left, and its spring is gone.
  [[nodiscard]] bool isStale(const Memory& memory, double time) const {
    return time - memory.time > 1.5 * world_->dt;
  }

  Memory& memoryOf(Rotor& rotor, PartnerId partner, double time) const {
    std::erase_if(rotor.memories, [&](const Memory& memory) { return isStale(memory, time); });
    const auto found = std::ranges::find(rotor.memories, partner, &Memory::partner);
    return found != rotor.memories.end()
               ? *found
               : rotor.memories.emplace_back(Memory{partner, -infinity, {}});
  }

  void touch(Block& block, const Contact& contact, double time) {
    const Particles& balls = *particles_;
    const auto& [a, b, normal, overlap, passingOverlap] = contact;
    const bool wall = isWall(b);
    Rotor& first = rotorOf(a);
    const Rotor& second = wall ? first : rotorOf(b);  // At a wall the ball's own material counts.
    const Vec2 relative = balls.velocity[a] - (wall ? Vec2{} : balls.velocity[b]);
    const double approach = -dot(relative, normal);
    const double inverseMass = balls.inverseMass[a] + (wall ? 0 : balls.inverseMass[b]);
    if (2 * overlap > passingOverlap)
      monitor_->check(
          {balls.idOf(a), balls.idOf(b), overlap, passingOverlap, approach, 1 / inverseMass}, time);
    const SpringDashpot pair{
        world_->material.stiffness(),
        greater(first.dampingPerRootMass, second.dampingPerRootMass) / sqrt(inverseMass)};
    const double normalForce = contactForce<Law>(pair, overlap, approach);

    const double firstArm = balls.radius[a] - overlap / 2;
    const double secondArm = wall ? 0 : balls.radius[b] - overlap / 2;
    const Coulomb coulomb{lesser(first.friction, second.friction)};
    double shear = 0;
    if (coulomb.friction > 0) {
      Memory& memory = memoryOf(first, balls.idOf(b), time);
      if (memory.time != time) {
        const double slip =
            (firstArm * first.spin + secondArm * second.spin) - cross(normal, relative);
        const double dt = time == 0                  ? 0
                          : memory.time == -infinity ? timeInContact(world_->dt, overlap, approach)
                                                     : world_->dt;
        const double ratio =
            inverseMass /
            (inverseMass + (first.inverseRimMass + (wall ? 0 : second.inverseRimMass)));
        memory = {
            memory.partner, time,
            coulomb.stretched(memory.spring, ratio * normalStiffness<Law>(pair.stiffness, overlap),
                              slip * dt, normalForce)};
      }
      shear = memory.spring.force;
      if (!wall && block.owns(b))
        memoryOf(rotorOf(b), balls.id[a], time) = {balls.id[a], time, memory.spring};
    }

    const auto apply = [&](std::uint32_t ball, PartnerId partner, Vec2 force, double arm) {
      block.accelerations.push_back({force * balls.inverseMass[ball], ball, partner});
      rotorOf(ball).angularAcceleration -=
          shear * arm * rotorOf(ball).inverseRimMass / square(balls.radius[ball]);
    };
    const Vec2 onFirst = normal * normalForce + perpendicular(normal) * shear;
    apply(a, b, onFirst, firstArm);
    if (!wall && block.owns(b)) apply(b, a, -onFirst, secondArm);
  }

  const World* world_;
  const Particles* particles_;
  RunMonitor* monitor_;
  std::vector<Rotor> rotors_;
};

}  // namespace locus
