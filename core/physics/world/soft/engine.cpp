#include <algorithm>
#include <cmath>
#include <memory>
#include <stdexcept>
#include <utility>

#include "core/physics/world/simulation.hpp"
#include "core/physics/world/soft/forces.hpp"
#include "core/physics/world/soft/hit_tracker.hpp"

namespace locus {
namespace {

/// Ball-steps between heartbeats, and steps between checks on the energy.
constexpr std::size_t workPerBeat = 200'000;
constexpr std::size_t stepsPerCheck = 256;
/// A large swarm takes this many steps in one trip through memory.
constexpr std::size_t stepsPerRound = 8;
static_assert(stepsPerCheck % stepsPerRound == 0);

/// What happens to the balls between two findings of the forces: three lengths of time.
struct Move {
  double kick = 0;
  double drift = 0;
  double lateKick = 0;
};

/// The system that the fixed-step integrators drive. It only notes what they ask, so that all of a
/// move is done to a block at once, and threads meet less often.
struct Plan {
  void kick(double dt) { (next.drift == 0 ? next.kick : next.lateKick) += dt; }
  void drift(double dt) { next.drift += dt; }
  void updateForces() { moves.push_back(std::exchange(next, {})); }

  std::vector<Move> moves;
  Move next;  ///< Between steps, its kick is still owed.
};

/// A world of soft balls, on a grid of steps from time 0.
template <ForceLaw Law, FixedStep Scheme>
class SoftEngine final : public Simulation {
public:
  SoftEngine(const World& world, Threads threads, HitSink sink)
      : world_(&world),
        watchdog_(world),
        swarm_(world, threads),
        forces_(world, swarm_, watchdog_) {
    findForces();
    if (sink) trackHits(hits_.emplace(std::move(sink)));
  }

  std::vector<Motion> motionsAt(double time, const Heartbeat& heartbeat) override {
    // A time that is meant to be on the grid may fall short of it by rounding.
    const double due = std::floor(time / world_->dt * (1 + 1e-14));
    while (static_cast<double>(steps_) < due) {
      const bool roundFits =
          steps_ % stepsPerRound == 0 && static_cast<double>(steps_ + stepsPerRound) <= due;
      const std::size_t before = steps_;
      if (!(roundFits && tryRound())) step();
      finishStep();
      work_ += (steps_ - before) * (swarm_.id.size() + 20);
      if (work_ < workPerBeat) continue;
      work_ = 0;
      heartbeat(now());
    }
    static_cast<void>(watchdog_.checkEnergy(swarm_, now()));
    return carriedOn(greater(time - now(), 0.0));
  }

  [[nodiscard]] Incidents incidents() const override {
    Incidents all = watchdog_.incidents();
    all.peakKineticEnergy = peakKineticEnergy_;
    return all;
  }

  void finish() override {
    if (hits_) hits_->finish();
  }

private:
  [[nodiscard]] double now() const { return static_cast<double>(steps_) * world_->dt; }

  void step() {
    ++steps_;
    plan_.moves.clear();
    Scheme::step(plan_, world_->dt);
    for (const Move& move : plan_.moves) {
      swarm_.forBlocks([&](Block& block) { apply(move, block); });
      swarm_.forBlocks([&](Block& block) { respond(block); });
      if (swarm_.isOutrun()) search();
    }
  }

  /// A round of steps, which ends on the same bits as taking them singly; or false, and none.
  bool tryRound() {
    if (hits_ || !swarm_.gainsFromPasses() || !swarm_.lasts(stepsPerRound)) return false;
    Plan plan{.next = plan_.next};
    for (std::size_t i = 0; i < stepsPerRound; ++i) Scheme::step(plan, world_->dt);
    const auto work = [&](std::size_t pass, Block& block) {
      pass % 2 == 0 ? apply(plan.moves[pass / 2], block) : respond(block);
    };
    if (!swarm_.tryPasses(2 * plan.moves.size(), work)) {
      findForces();
      return false;
    }
    steps_ += stepsPerRound;
    plan_.next = plan.next;
    return true;
  }

  void finishStep() {
    // Whether rounds are taken must not change when the balls are sorted, and with that the sums.
    if (steps_ % stepsPerRound == 0 && swarm_.gainsFromPasses() && !swarm_.lasts(stepsPerRound))
      search();
    if (hits_) trackHits(*hits_);
    if (steps_ % stepsPerCheck == 0) {
      peakKineticEnergy_ = greater(peakKineticEnergy_, watchdog_.checkEnergy(swarm_, now()));
    }
  }

  void search() {
    swarm_.search();
    findForces();
  }

  void findForces() {
    swarm_.forBlocks([&](Block& block) { forces_.find(block, now()); });
  }

  void respond(Block& block) {
    swarm_.refresh(block);
    forces_.find(block, now());
  }

  void apply(const Move& move, Block& block) {
    kick(move.kick, block);
    Vec2* const position = swarm_.position.data();
    const Vec2* const velocity = swarm_.velocity.data();
    const double dt = move.drift;  // A local, which the stores cannot alias.
    for (std::size_t i = block.begin, end = block.end; i < end; ++i)
      position[i] += velocity[i] * dt;
    block.wear.stride = sqrt(block.wear.squaredTopSpeed) * dt;
    if (move.lateKick != 0) kick(move.lateKick, block);
  }

  void kick(double dt, Block& block) {
    Vec2* const velocity = swarm_.velocity.data();
    double top = block.wear.squaredTopSpeed;
    if (const Vec2 fall = world_->gravity * dt; fall != Vec2{}) {
      for (std::size_t i = block.begin; i < block.end; ++i) {
        if (swarm_.inverseMass[i] > 0) velocity[i] += fall;
      }
      top = square(sqrt(top) + length(fall));
    }
    for (const Push& push : block.activePushes()) {
      const Vec2 kicked = velocity[push.ball] + push.acceleration * dt;
      velocity[push.ball] = kicked;
      top = greater(top, squaredLength(kicked));
    }
    block.wear.squaredTopSpeed = top;
  }

  void trackHits(HitTracker& hits) {
    std::vector<Pair> touching;
    for (const Block& block : swarm_.blocks) {
      for (const Push& push : block.activePushes()) {
        const Pair pair{swarm_.idOf(push.ball), swarm_.idOf(push.partner)};
        if (pair.first < pair.second) touching.push_back(pair);
      }
    }
    std::ranges::sort(touching);
    placeOf_.resize(swarm_.id.size());
    hits.update(now(), touching, [&](PartnerId id) {
      if (isWall(id)) return Vec2{};
      if (swarm_.id[placeOf_[id]] != id) {  // The balls have been reordered.
        for (std::uint32_t i = 0; i < placeOf_.size(); ++i) placeOf_[swarm_.id[i]] = i;
      }
      return swarm_.velocity[placeOf_[id]];
    });
  }

  /// The balls a part of a step on, at their present accelerations. The grid is left as it is.
  [[nodiscard]] std::vector<Motion> carriedOn(double time) {
    const auto under = [&](Motion motion, Vec2 acceleration) {
      motion.velocity += acceleration * plan_.next.kick;
      return motion.after(time, acceleration);
    };
    const Swarm& s = swarm_;
    std::vector<Motion> motions = swarm_.takeSpare();
    motions.resize(s.id.size());
    for (std::size_t i = 0; i < motions.size(); ++i) {
      motions[s.id[i]] =
          under({s.position[i], s.velocity[i]}, s.inverseMass[i] > 0 ? world_->gravity : Vec2{});
    }
    for (const Block& block : s.blocks) {
      for (const Push& push : block.activePushes()) {
        const Motion change = under({}, push.acceleration);
        motions[s.id[push.ball]].position += change.position;
        motions[s.id[push.ball]].velocity += change.velocity;
      }
    }
    return motions;
  }

  const World* world_;
  Watchdog watchdog_;
  Swarm swarm_;
  Forces<Law> forces_;
  Plan plan_;
  double peakKineticEnergy_ = 0;
  std::size_t steps_ = 0;
  std::size_t work_ = 0;  ///< Since the last heartbeat.
  std::optional<HitTracker> hits_;
  std::vector<std::uint32_t> placeOf_;  ///< Each ball's place in the swarm, kept only for `hits_`.
};

}  // namespace

std::unique_ptr<Simulation> simulateSoft(const World& world, Threads threads, HitSink sink) {
  return std::visit(
      [&]<class Law, class Scheme>(Law, Scheme) -> std::unique_ptr<Simulation> {
        if constexpr (ForceLaw<Law> && FixedStep<Scheme>) {
          return std::make_unique<SoftEngine<Law, Scheme>>(world, threads, std::move(sink));
        } else {
          throw std::logic_error("soft worlds take a force law and a fixed-step integrator");
        }
      },
      world.material.law(), world.integrator);
}

}  // namespace locus
