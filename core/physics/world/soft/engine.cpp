#include <algorithm>
#include <cmath>
#include <memory>
#include <stdexcept>
#include <utility>

#include "core/physics/world/simulation.hpp"
#include "core/physics/world/soft/forces.hpp"
#include "core/physics/world/soft/friction_forces.hpp"
#include "core/physics/world/soft/hit_tracker.hpp"
#include "core/physics/world/soft/runge_kutta_stages.hpp"

namespace locus {
namespace {

/// Ball-steps between callbacks, and steps between checks on the energy.
constexpr std::size_t workPerCallback = 200'000;
constexpr std::size_t stepsPerCheck = 256;
/// Steps between samples of the total energy. One costs as much as some twenty steps.
constexpr std::size_t stepsPerSample = 4 * stepsPerCheck;
/// A large crowd takes this many steps in one trip through memory.
constexpr std::size_t stepsPerRound = 8;
static_assert(stepsPerCheck % stepsPerRound == 0);

/// What happens between two evaluations of the forces: a kick, a drift and perhaps a second kick.
/// Each is given as a length of time.
struct Move {
  double kick = 0;
  double drift = 0;
  double lateKick = 0;
};

/// The system that the fixed-step integrators drive. It only notes what they ask, so that all of a
/// move is done to a block at once, and threads meet less often.
struct StepPlan {
  void kick(double dt) { (next.drift == 0 ? next.kick : next.lateKick) += dt; }
  void drift(double dt) { next.drift += dt; }
  void updateForces() { moves.push_back(std::exchange(next, {})); }

  /// Adds one step. Runge-Kutta is not made of moves, and adds none.
  void add(const Integrator& integrator, double dt) {
    std::visit(
        [&]<class Scheme>(Scheme) {
          if constexpr (FixedStep<Scheme> && !std::same_as<Scheme, RungeKutta>)
            Scheme::step(*this, dt);
        },
        integrator);
  }

  std::vector<Move> moves;
  Move next;  ///< Between steps this holds the last half kick, which has not been applied yet.
};

/// A world of soft balls, on a grid of steps from time 0.
template <class ContactForces>
class SoftEngine final : public Simulation {
public:
  SoftEngine(const World& world, Threads threads, HitSink sink)
      : world_(&world),
        monitor_(world),
        particles_(world, threads),
        forces_(world, particles_, monitor_) {
    findForces();
    if (sink) trackHits(hits_.emplace(std::move(sink)));
  }

  std::vector<Motion> motionsAt(double time, const TimeCallback& onTime) override {
    // A time that is meant to be on the grid may fall short of it by rounding.
    const double due = std::floor(time / world_->dt * (1 + 1e-14));
    while (static_cast<double>(steps_) < due && !monitor_.hasStopped()) {
      const bool roundFits =
          steps_ % stepsPerRound == 0 && static_cast<double>(steps_ + stepsPerRound) <= due;
      const std::size_t before = steps_;
      if (!(roundFits && tryRound())) step();
      finishStep();
      work_ += (steps_ - before) * (particles_.id.size() + 20);
      if (work_ < workPerCallback) continue;
      work_ = 0;
      onTime(now());
    }
    static_cast<void>(monitor_.checkEnergy(particles_, now()));
    return carriedOn(plan_.next.kick, monitor_.hasStopped() ? 0 : greater(time - now(), 0.0));
  }

  [[nodiscard]] Diagnostics diagnostics() const override {
    Diagnostics all = monitor_.diagnostics();
    all.energy.peakKinetic = greater(all.energy.peakKinetic, peakKineticEnergy_);
    return all;
  }

  void finish() override {
    if (hits_) hits_->finish();
  }

private:
  [[nodiscard]] double now() const { return static_cast<double>(steps_) * world_->dt; }

  [[nodiscard]] bool usesRungeKutta() const {
    return std::holds_alternative<RungeKutta>(world_->integrator);
  }

  /// Spins take a Verlet step meanwhile, since a tangential spring's history has no stages.
  void rungeKuttaStep() {
    const double dt = world_->dt;
    stages_.resize(particles_.id.size());
    for (std::size_t stage = 0; stage < RungeKutta::weights.size(); ++stage) {
      particles_.forBlocks([&](Block& block) {
        if constexpr (ContactForces::hasMemory) {
          if (stage == 0) {
            forces_.kick(dt / 2, block);
            forces_.drift(dt, block);
          }
        }
        stages_.advance(stage, *world_, particles_, block);
      });
      particles_.forBlocks([&](Block& block) { respond(block, steps_); });
      if (particles_.needsSearch()) search();
    }
    if constexpr (ContactForces::hasMemory)
      particles_.forBlocks([&](Block& block) { forces_.kick(dt / 2, block); });
  }

  void step() {
    ++steps_;
    if (usesRungeKutta()) rungeKuttaStep();
    plan_.moves.clear();
    plan_.add(world_->integrator, world_->dt);
    for (const Move& move : plan_.moves) {
      particles_.forBlocks([&](Block& block) { apply(move, block); });
      particles_.forBlocks([&](Block& block) { respond(block, steps_); });
      if (particles_.needsSearch()) search();
    }
  }

  /// A round of steps, which ends on the same bits as taking them singly; or false, and none.
  bool tryRound() {
    if (usesRungeKutta() || world_->allowUnstable) return false;
    if (hits_ || !particles_.gainsFromPasses() || !particles_.lasts(stepsPerRound)) return false;
    StepPlan plan{.next = plan_.next};
    for (std::size_t i = 0; i < stepsPerRound; ++i) plan.add(world_->integrator, world_->dt);
    const auto work = [&](std::size_t pass, Block& block) {
      if constexpr (ContactForces::hasMemory) {
        if (pass == 0) forces_.save(block);
      }
      pass % 2 == 0 ? apply(plan.moves[pass / 2], block) : respond(block, steps_ + pass / 2 + 1);
    };
    const bool taken = particles_.tryPasses(2 * plan.moves.size(), work);
    if constexpr (ContactForces::hasMemory) {
      if (!taken) particles_.forBlocks([&](const Block& block) { forces_.restore(block); });
      forces_.endRound();
    }
    if (!taken) {
      findForces();
      return false;
    }
    steps_ += stepsPerRound;
    plan_.next = plan.next;
    return true;
  }

  void finishStep() {
    // Whether rounds are taken must not change when the balls are sorted, and with that the sums.
    if (steps_ % stepsPerRound == 0 && particles_.gainsFromPasses() &&
        !particles_.lasts(stepsPerRound))
      search();
    if (hits_) trackHits(*hits_);
    if (steps_ % stepsPerCheck == 0 || world_->allowUnstable) {
      peakKineticEnergy_ = greater(peakKineticEnergy_, monitor_.checkEnergy(particles_, now()));
    }
    if (steps_ % stepsPerSample == 0) sampleEnergy();
  }

  void sampleEnergy() {
    // Symplectic Euler's velocities lag half a step behind its positions, which is no drift.
    const bool lags = std::holds_alternative<SymplecticEuler>(world_->integrator);
    double tangential = 0;
    if constexpr (ContactForces::hasMemory) tangential = forces_.tangentialEnergy();
    monitor_.noteEnergy(particles_, carriedOn(lags ? world_->dt / 2 : plan_.next.kick, 0),
                        tangential);
  }

  void search() {
    if constexpr (ContactForces::hasMemory) forces_.prepareForSearch();
    particles_.search();
    if constexpr (ContactForces::hasMemory) forces_.afterSorting();
    findForces();
    if constexpr (ContactForces::hasMemory) forces_.finishSearch();
  }

  void findForces() {
    particles_.forBlocks([&](Block& block) { forces_.find(block, now()); });
  }

  void respond(Block& block, std::size_t step) {
    particles_.refresh(block);
    forces_.find(block, static_cast<double>(step) * world_->dt);
  }

  void apply(const Move& move, Block& block) {
    kick(move.kick, block);
    Vec2* const position = particles_.position.data();
    const Vec2* const velocity = particles_.velocity.data();
    const double dt = move.drift;  // A local, which the stores cannot alias.
    for (std::size_t i = block.begin, end = block.end; i < end; ++i)
      position[i] += velocity[i] * dt;
    block.moved.inLastDrift = sqrt(block.moved.squaredTopSpeed) * dt;
    if constexpr (ContactForces::hasMemory) forces_.drift(dt, block);
    if (move.lateKick != 0) kick(move.lateKick, block);
  }

  void kick(double dt, Block& block) {
    Vec2* const velocity = particles_.velocity.data();
    double top = block.moved.squaredTopSpeed;
    if (const Vec2 fall = world_->gravity * dt; fall != Vec2{}) {
      for (std::size_t i = block.begin; i < block.end; ++i) {
        if (particles_.inverseMass[i] > 0) velocity[i] += fall;
      }
      top = square(sqrt(top) + length(fall));
    }
    for (const ContactAcceleration& contact : block.activeAccelerations()) {
      const Vec2 kicked = velocity[contact.ball] + contact.acceleration * dt;
      velocity[contact.ball] = kicked;
      top = greater(top, squaredLength(kicked));
    }
    block.moved.squaredTopSpeed = top;
    if constexpr (ContactForces::hasMemory) forces_.kick(dt, block);
  }

  void trackHits(HitTracker& hits) {
    std::vector<Pair> touching;
    for (const Block& block : particles_.blocks) {
      forces_.forEachContact(block, [&](std::uint32_t ball, PartnerId partner) {
        const PartnerId a = particles_.idOf(ball);
        const PartnerId b = particles_.idOf(partner);
        touching.push_back({std::min(a, b), std::max(a, b)});
      });
    }
    std::ranges::sort(touching);
    touching.erase(std::unique(touching.begin(), touching.end()), touching.end());
    placeOf_.resize(particles_.id.size());
    hits.update(now(), touching, [&](PartnerId id) {
      if (isWall(id)) return Vec2{};
      if (particles_.id[placeOf_[id]] != id) {  // The balls have been reordered.
        for (std::uint32_t i = 0; i < placeOf_.size(); ++i) placeOf_[particles_.id[i]] = i;
      }
      return particles_.velocity[placeOf_[id]];
    });
  }

  /// The balls after a kick and a part of a step, at their present accelerations. The grid is left
  /// as it is.
  [[nodiscard]] std::vector<Motion> carriedOn(double lastKick, double time) {
    const auto under = [&](Motion motion, Vec2 acceleration) {
      motion.velocity += acceleration * lastKick;
      return motion.after(time, acceleration);
    };
    const Particles& s = particles_;
    particles_.releaseScratch();
    std::vector<Motion> motions(s.id.size());
    for (std::size_t i = 0; i < motions.size(); ++i) {
      motions[s.id[i]] =
          under({s.position[i], s.velocity[i]}, s.inverseMass[i] > 0 ? world_->gravity : Vec2{});
    }
    for (const Block& block : s.blocks) {
      for (const ContactAcceleration& contact : block.activeAccelerations()) {
        const Motion change = under({}, contact.acceleration);
        motions[s.id[contact.ball]].position += change.position;
        motions[s.id[contact.ball]].velocity += change.velocity;
      }
    }
    if constexpr (ContactForces::hasMemory) {
      forces_.addRotation(motions, lastKick, time);
    } else {
      for (std::size_t i = 0; i < motions.size(); ++i) {
        const Motion free = world_->balls[i].start.after(now() + time);
        motions[i].spin = free.spin;
        motions[i].angle = free.angle;
      }
    }
    return motions;
  }

  const World* world_;
  RunMonitor monitor_;
  Particles particles_;
  ContactForces forces_;
  StepPlan plan_;
  RungeKuttaStages stages_;
  double peakKineticEnergy_ = 0;
  std::size_t steps_ = 0;
  std::size_t work_ = 0;  ///< Since the last callback.
  std::optional<HitTracker> hits_;
  std::vector<std::uint32_t>
      placeOf_;  ///< Each ball's place in the particle arrays, kept only for `hits_`.
};

}  // namespace

std::unique_ptr<Simulation> simulateSoft(const World& world, Threads threads, HitSink sink) {
  const bool general = world.hasFriction() || !world.walls.segments.empty() ||
                       std::ranges::any_of(world.balls, [](const Ball& ball) {
                         return ball.own->restitution.has_value();
                       });
  return std::visit(
      [&]<class Law>(Law) -> std::unique_ptr<Simulation> {
        if constexpr (ForceLaw<Law>) {
          if (general)
            return std::make_unique<SoftEngine<FrictionForces<Law>>>(world, threads,
                                                                     std::move(sink));
          return std::make_unique<SoftEngine<Forces<Law>>>(world, threads, std::move(sink));
        } else {
          throw std::logic_error("soft worlds take a force law");
        }
      },
      world.material.law());
}

}  // namespace locus
