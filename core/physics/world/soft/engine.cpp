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

  /// A kick waits for the next drift, so that threads meet and balls are read once for both.
  void kick(double dt) { owed_ += dt; }

  void drift(double dt) {
    swarm_.forBlocks([&](Block& block) {
      applyKick(block);
      Vec2* const position = swarm_.position.data();
      const Vec2* const velocity = swarm_.velocity.data();
      const double step = dt;  // A local, which the stores cannot alias.
      for (std::size_t i = block.begin, end = block.end; i < end; ++i)
        position[i] += velocity[i] * step;
    });
    owed_ = 0;
    drifted_ += dt;
  }

  void updateForces() {
    if (owed_ != 0) swarm_.forBlocks([&](Block& block) { applyKick(block); });
    owed_ = 0;
    swarm_.refresh(std::exchange(drifted_, 0));
    swarm_.forBlocks([&](Block& block) {
      world_->material.isElastic() ? findPushes<false>(block) : findPushes<true>(block);
    });
    if (hits_) trackHits(*hits_);
  }

private:
  [[nodiscard]] double now() const { return static_cast<double>(steps_) * world_->dt; }

  void applyKick(Block& block) {
    Vec2* const velocity = swarm_.velocity.data();
    const double dt = owed_;
    double top = block.squaredTopSpeed;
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
    block.squaredTopSpeed = top;
  }

  /// The places in `close` of the pairs that touch. Each is written, and kept only if it does: a
  /// branch here would be a coin toss.
  std::span<const std::uint32_t> findTouching(Block& block) const {
    const Vec2* const position = swarm_.position.data();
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

  /// `Damped` is a constant so that elastic contacts need not read velocities.
  template <bool Damped>
  void findPushes(Block& block) const {
    const std::span<const std::uint32_t> touching = findTouching(block);
    const std::size_t most = 2 * touching.size() + walls.size() * block.closeToWalls.size();
    if (block.pushes.size() < most) block.pushes.resize(most + most / 4);
    Push* next = block.pushes.data();
    const Vec2* const position = swarm_.position.data();
    const Vec2* const velocity = swarm_.velocity.data();
    const double* const inverseMass = swarm_.inverseMass.data();
    const Material material = world_->material;

    // The partners pass each other at an overlap of `through`.
    const auto force = [&](std::uint32_t a, PartnerId b, Vec2 normal, double overlap,
                           double through) {
      const bool deep = 2 * overlap > through;
      if (!Damped && !deep) return contactForce<Law>({material.stiffness(), 0}, overlap, 0.0);
      const double mass = 1 / (inverseMass[a] + (isWall(b) ? 0 : inverseMass[b]));
      const double approach = dot((isWall(b) ? Vec2{} : velocity[b]) - velocity[a], normal);
      if (deep && approach > 0) {
        watchdog_.check({idOf(a), idOf(b), overlap, through, mass * square(approach) / 2}, now());
      }
      return contactForce<Law>(material.between(mass), overlap, approach);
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
      const double radius = swarm_.radius[a];
      forWallsWithin(world_->box, position[a], radius, [&](PartnerId wall, double distance) {
        const Vec2 normal = wallOf(wall).normal;
        *next++ = {
            normal * (force(a, wall, normal, radius - distance, 2 * radius) * inverseMass[a]), a,
            wall};
      });
    }
    block.pushCount = static_cast<std::size_t>(next - block.pushes.data());
  }

  [[nodiscard]] PartnerId idOf(PartnerId place) const {
    return isWall(place) ? place : swarm_.id[place];
  }

  void trackHits(HitTracker& hits) {
    std::vector<Pair> touching;
    for (const Block& block : swarm_.blocks) {
      for (const Push& push : block.activePushes()) {
        const Pair pair{idOf(push.ball), idOf(push.partner)};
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
  [[nodiscard]] std::vector<Motion> carriedOn(double time) const {
    const auto under = [&](Motion motion, Vec2 acceleration) {
      motion.velocity += acceleration * owed_;
      return motion.after(time, acceleration);
    };
    const Swarm& s = swarm_;
    std::vector<Motion> motions(s.id.size());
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
  std::size_t steps_ = 0;
  double owed_ = 0;     ///< The length of the kick that is still to be given.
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
