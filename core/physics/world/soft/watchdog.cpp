#include "core/physics/world/soft/watchdog.hpp"

#include "core/base/choice.hpp"
#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/math/round_number.hpp"
#include "core/physics/world/invariants.hpp"

namespace locus {
namespace {

std::string advice(const World& world) {
  return fmt::format(
      "try {}a --dt below {}",
      std::holds_alternative<Verlet>(world.integrator) ? "" : "--integrator verlet, or ",
      rough(world.dt));
}

}  // namespace

Watchdog::Watchdog(const World& world) : world_(&world) {
  const Invariants start = invariantsOf(world, startingMotions(world));
  budget_ = start.kinetic + start.stored;
  double smallest = infinity;
  for (const Ball& ball : world.balls) {
    if (!ball.fixed) budget_ += ball.mass * length(world.gravity) * ball.radius;
    smallest = lesser(smallest, ball.radius);
  }
  // Balls that start deep in each other may be pushed on through, as in the classic crowd.
  startsDeep_ = start.stored > world.material.storedEnergy(smallest / 2);
}

void Watchdog::checkEnergy(const Swarm& swarm, double time) const {
  double kinetic = 0;
  double fallen = 0;
  for (std::size_t i = 0; i < swarm.id.size(); ++i) {
    if (swarm.inverseMass[i] == 0) continue;
    kinetic += squaredLength(swarm.velocity[i]) / (2 * swarm.inverseMass[i]);
    if (world_->gravity == Vec2{}) continue;
    const Ball& ball = world_->balls[swarm.id[i]];
    fallen += ball.mass * dot(world_->gravity, swarm.position[i] - ball.start.position);
  }
  if (kinetic - fallen <= 10 * (budget_ + greater(fallen, 0.0))) return;
  fail("the run blew up by time {}: {} gained over ten times the energy that the scene had; {}",
       rough(time), nameOf(world_->integrator), advice(*world_));
}

void Watchdog::check(const DeepContact& contact, double time) const {
  const Material& material = world_->material;
  const double energy = contact.energy + material.storedEnergy(contact.overlap);
  if (startsDeep_ || energy < material.storedEnergy(contact.through)) return;
  // A dashpot takes a share that is not known in advance, so it gets the benefit of the doubt.
  if (!material.isElastic() && contact.overlap < 0.9 * contact.through) return;
  const double enough = material.stiffness() * energy / material.storedEnergy(contact.through / 4);
  const bool gained = world_->gravity == Vec2{} && energy > 1.1 * budget_;
  fail("at time {} ball {} is going through {}: {}", rough(time), contact.first,
       isWall(contact.second) ? fmt::format("the {} wall", wallOf(contact.second).name)
                              : fmt::format("ball {}", contact.second),
       gained ? "the integrator has gained energy; " + advice(*world_)
              : fmt::format("stiffness {} is too soft to stop it; --stiffness {} or more would do",
                            exact(material.stiffness()), rough(roundUp(enough))));
}

}  // namespace locus
