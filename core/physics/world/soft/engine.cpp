#include <algorithm>
#include <stdexcept>
#include <utility>

#include "core/physics/world/simulation.hpp"
#include "core/physics/world/soft/hit_tracker.hpp"
#include "core/physics/world/soft/swarm.hpp"
#include "core/physics/world/soft/watchdog.hpp"

namespace locus {
namespace {

/// Ball-steps between heartbeats, and steps between checks on the energy.
constexpr std::size_t workPerBeat = 200'000;
constexpr std::size_t stepsPerCheck = 256;

/// A world of soft balls as a system for the fixed-step integrators. Few balls touch at any time,
/// so forces are a short list of pushes, not an array over all balls.
template <ForceLaw Law, FixedStep Scheme>
class SoftEngine final : public Simulation {
public:
  SoftEngine(const World& world, Threads threads, HitSink sink)
      : world_(&world), watchdog_(world), swarm_(world, threads) {
    if (sink) hits_.emplace(std::move(sink));
    updateForces();
  }

  std::vector<Motion> motionsAt(double time, const Heartbeat& heartbeat) override {
    const std::size_t stepsPerBeat = 1 + workPerBeat / (swarm_.id.size() + 20);
    // A time that is meant to be on the grid may fall short of it by rounding.
    const double due = std::floor(time / world_->dt * (1 + 1e-14));
    while (static_cast<double>(steps_) < due) {
      ++steps_;
      Scheme::step(*this, world_->dt);
      if (steps_ % stepsPerCheck == 0) watchdog_.checkEnergy(swarm_, now());
      if (steps_ % stepsPerBeat == 0) heartbeat(now());
    }
    watchdog_.checkEnergy(swarm_, now());
    return carriedOn(greater(time - now(), 0.0));
  }

  void finish() override {
    if (hits_) hits_->finish();
  }

  /// Kicks wait for the next drift, so that threads meet and balls are read once for all three.
  void kick(double dt) { kicks_.push_back(dt); }

  void drift(double dt) {
    swarm_.forBlocks([&](Block& block) {
      applyKicks(block);
      Vec2* const position = swarm_.position.data();
      const Vec2* const velocity = swarm_.velocity.data();
      for (std::size_t i = block.begin, end = block.end; i < end; ++i)
        position[i] += velocity[i] * dt;
    });
    kicks_.clear();
    drifted_ += dt;
  }

  void updateForces() {
    settleKicks();
    swarm_.refresh(std::exchange(drifted_, 0));
    swarm_.forBlocks([&](Block& block) { findPushes(block); });
    if (hits_) trackHits(*hits_);
  }

private:
  [[nodiscard]] double now() const { return static_cast<double>(steps_) * world_->dt; }

  void applyKicks(Block& block) {
    Vec2* const velocity = swarm_.velocity.data();
    double top = block.squaredTopSpeed;
    for (const double dt : kicks_) {
      for (const Push& push : block.pushes) velocity[push.ball] += push.acceleration * dt;
      if (world_->gravity == Vec2{}) continue;
      for (std::size_t i = block.begin; i < block.end; ++i) {
        if (swarm_.inverseMass[i] > 0) velocity[i] += world_->gravity * dt;
      }
      top = square(sqrt(top) + length(world_->gravity) * dt);
    }
    for (const Push& push : block.pushes) top = greater(top, squaredLength(velocity[push.ball]));
    block.squaredTopSpeed = top;
  }

  void settleKicks() {
    if (kicks_.empty()) return;
    swarm_.forBlocks([&](Block& block) { applyKicks(block); });
    kicks_.clear();
  }

  /// The force of one contact, whose partners pass each other at an overlap of `through`.
  [[nodiscard]] double force(Pair ids, double overlap, double through, double approach,
                             double inverseMass) const {
    if (2 * overlap > through && approach > 0) {
      watchdog_.check(
          {ids.first, ids.second, overlap, through, square(approach) / (2 * inverseMass)}, now());
    }
    const Material& material = world_->material;
    return contactForce<Law>(material.isElastic() ? SpringDashpot{material.stiffness(), 0}
                                                  : material.between(1 / inverseMass),
                             overlap, approach);
  }

  void findPushes(Block& block) const {
    const Swarm& s = swarm_;
    std::size_t count = 0;
    for (std::uint32_t i = 0; i < block.close.size(); ++i) {
      const ClosePair& pair = block.close[i];
      block.touching[count] = i;
      count += squaredLength(s.position[pair.first] - s.position[pair.second]) < square(pair.reach)
                   ? 1U
                   : 0U;
    }

    block.pushes.clear();
    for (std::size_t i = 0; i < count; ++i) {
      const auto [a, b, reach] = block.close[block.touching[i]];
      const Vec2 apart = s.position[a] - s.position[b];
      const double distance = length(apart);
      if (distance == 0) continue;  // Exactly on top of each other, there is no way to push.
      const Vec2 normal = apart * (1 / distance);
      const Vec2 onFirst = normal * force({s.id[a], s.id[b]}, reach - distance, reach,
                                          dot(s.velocity[b] - s.velocity[a], normal),
                                          s.inverseMass[a] + s.inverseMass[b]);
      block.pushes.push_back({onFirst * s.inverseMass[a], a, s.id[b]});
      if (block.owns(b)) block.pushes.push_back({onFirst * -s.inverseMass[b], b, s.id[a]});
    }

    for (const std::uint32_t a : block.closeToWalls) {
      forWallsWithin(world_->box, s.position[a], s.radius[a], [&](PartnerId wall, double distance) {
        const Vec2 normal = wallOf(wall).normal;
        const double size = force({s.id[a], wall}, s.radius[a] - distance, 2 * s.radius[a],
                                  -dot(s.velocity[a], normal), s.inverseMass[a]);
        block.pushes.push_back({normal * (size * s.inverseMass[a]), a, wall});
      });
    }
  }

  void trackHits(HitTracker& hits) {
    std::vector<Pair> touching;
    for (const Block& block : swarm_.blocks) {
      for (const Push& push : block.pushes) {
        if (swarm_.id[push.ball] < push.partner)
          touching.push_back({swarm_.id[push.ball], push.partner});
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
  std::vector<Motion> carriedOn(double time) {
    settleKicks();
    const Swarm& s = swarm_;
    std::vector<Motion> motions(s.id.size());
    for (std::size_t i = 0; i < motions.size(); ++i) {
      motions[s.id[i]] = Motion{s.position[i], s.velocity[i]}.after(
          time, s.inverseMass[i] > 0 ? world_->gravity : Vec2{});
    }
    for (const Block& block : s.blocks) {
      for (const Push& push : block.pushes) {
        const Motion change = Motion{}.after(time, push.acceleration);
        motions[s.id[push.ball]].position += change.position;
        motions[s.id[push.ball]].velocity += change.velocity;
      }
    }
    return motions;
  }

  const World* world_;
  Watchdog watchdog_;
  Swarm swarm_;
  std::size_t steps_ = 0;
  std::vector<double> kicks_;
  double drifted_ = 0;  ///< Time, since the forces were found.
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
