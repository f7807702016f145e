#include "core/physics/world/soft/run_monitor.hpp"

#include <tuple>

#include "core/base/choice.hpp"
#include "core/base/error.hpp"
#include "core/base/language.hpp"
#include "core/base/text.hpp"
#include "core/math/round_number.hpp"
#include "core/physics/world/invariants.hpp"

namespace locus {
namespace {

/// A run has blown up once it has this many times the energy that it started with.
constexpr double blowUpFactor = 10;

/// A run that is allowed to blow up is stopped at this factor, long before its numbers would
/// overflow.
constexpr double stoppingFactor = 1e12;
/// Past this factor, the integrator and not the spring is blamed for a ball that goes too deep.
constexpr double noticeableGain = 1.1;

/// A dashpot takes a share of the energy that is not known in advance, so a damped contact is
/// stopped only when it is this fraction of the way through.
constexpr double dampedDepthLimit = 0.9;

/// The stiffness that is suggested keeps the overlap to this fraction of the way through.
constexpr double suggestedDepth = 0.25;

std::string advice(const World& world) {
  return tr(std::holds_alternative<Verlet>(world.integrator)
                ? translatable("try a --dt below {step}")
                : translatable("try --integrator verlet, or a --dt below {step}"),
            rough(world.dt));
}

}  // namespace

RunMonitor::RunMonitor(const World& world) : world_(&world), damped_(world.leastRestitution() < 1) {
  const Invariants start = invariantsOf(world, startingMotions(world));
  totalAtStart_ = start.energyFromStart();
  startingEnergy_ = totalAtStart_ + liftingEnergy(world);
  double smallest = infinity;
  for (const Ball& ball : world.balls) smallest = lesser(smallest, ball.radius);
  // Balls that start deep in each other may be pushed on through, as in the classic crowd.
  startsDeep_ = start.stored > world.material.storedEnergy(smallest / 2);
}

void RunMonitor::noteInstability(double time) {
  const std::scoped_lock lock(mutex_);
  diagnostics_.unstableFrom = lesser(time, diagnostics_.unstableFrom.value_or(time));
}

double RunMonitor::checkEnergy(const Particles& particles, double time) {
  double kinetic = 0;
  double fallen = 0;
  for (std::size_t i = 0; i < particles.id.size(); ++i) {
    if (particles.inverseMass[i] == 0) continue;
    kinetic += squaredLength(particles.velocity[i]) / (2 * particles.inverseMass[i]);
    if (world_->gravity == Vec2{}) continue;
    const Ball& ball = world_->balls[particles.id[i]];
    fallen += ball.mass * dot(world_->gravity, particles.position[i] - ball.start.position);
  }
  const double available = startingEnergy_ + greater(fallen, 0.0);
  if (kinetic - fallen <= blowUpFactor * available) return kinetic;
  if (world_->allowUnstable && std::isfinite(kinetic)) {
    noteInstability(time);
    if (kinetic > stoppingFactor * available && !diagnostics_.stoppedAt)
      diagnostics_.stoppedAt = time;
    return kinetic;
  }
  fail(
      "the run blew up by time {time}: {integrator} gained over ten times the energy that the "
      "scene had; {advice}",
      rough(time), nameOf(world_->integrator), advice(*world_));
}

void RunMonitor::noteEnergy(const Particles& particles, std::span<const Motion> motions,
                            double inTangentialSprings) {
  Invariants now = invariantsOfEach(*world_, motions);
  for (const Block& block : particles.blocks) {
    for (const auto& [first, second, reach] : block.close) {
      const double overlap = reach - length(particles.position[first] - particles.position[second]);
      if (overlap > 0) now.stored += block.shareOf(second) * world_->material.storedEnergy(overlap);
    }
  }
  diagnostics_.energy.note(now.energyFromStart() + inTangentialSprings - totalAtStart_,
                           now.kinetic);
}

void RunMonitor::noteWallCrossing(const WallCrossing& crossing, double stiffnessNeeded) {
  const std::scoped_lock lock(mutex_);
  diagnostics_.stiffnessNeeded = greater(diagnostics_.stiffnessNeeded, stiffnessNeeded);
  std::optional<WallCrossing>& first = diagnostics_.firstWallCrossing;
  if (!first || std::tie(crossing.time, crossing.ball) < std::tie(first->time, first->ball))
    first = crossing;
}

void RunMonitor::check(const DeepContact& contact, double time) {
  const Material& material = world_->material;
  const double energy =
      contact.reducedMass * square(contact.approach) / 2 + material.storedEnergy(contact.overlap);
  const double enough = material.stiffness() * energy /
                        material.storedEnergy(suggestedDepth * contact.passingOverlap);
  if (isWall(contact.second) && !isSegment(contact.second))
    noteWallCrossing({time, contact.first, contact.second}, enough);

  if (contact.approach <= 0 || startsDeep_ ||
      energy < material.storedEnergy(contact.passingOverlap))
    return;
  if (damped_ && contact.overlap < dampedDepthLimit * contact.passingOverlap) return;
  const bool gained = world_->gravity == Vec2{} && energy > noticeableGain * startingEnergy_;
  if (world_->allowUnstable) {
    noteInstability(time);
    return;
  }
  const std::string what = tr(
      "at time {time} ball {ball} is going through {other}", rough(time), contact.first,
      isWall(contact.second) ? wallInWords(contact.second) : tr("ball {number}", contact.second));
  if (gained) failAt(what, "the integrator has gained energy; {advice}", advice(*world_));
  throw TooSoft(fmt::format("{}: {}", what,
                            tr("stiffness {stiffness} is too soft to stop it; use --stiffness "
                               "auto, or --stiffness {enough} or more would do",
                               material.stiffness(), rough(roundUp(enough)))));
}

}  // namespace locus
