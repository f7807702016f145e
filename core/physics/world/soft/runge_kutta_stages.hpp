#pragma once

#include "core/physics/integrators/runge_kutta.hpp"
#include "core/physics/world/soft/particles.hpp"

namespace locus {

/// The stages of a Runge-Kutta step for many balls. Its arrays are in the world's order, since the
/// balls may be sorted between two stages.
class RungeKuttaStages {
public:
  /// Takes the slope at the block's present state, and moves its balls to the next stage.
  void advance(std::size_t stage, const World& world, Particles& balls, Block& block) {
    for (std::uint32_t i = block.begin; i < block.end; ++i) {
      Stages& ball = all_[balls.id[i]];
      if (stage == 0) ball = {{balls.position[i], balls.velocity[i]}, {}, {}};
      ball.acceleration = balls.inverseMass[i] > 0 ? world.gravity : Vec2{};
    }
    for (const ContactAcceleration& contact : block.activeAccelerations())
      all_[balls.id[contact.ball]].acceleration += contact.acceleration;
    const double weight = RungeKutta::weights.at(stage);
    const double dt = RungeKutta::fractions.at(stage) * world.dt;
    block.moved.inLastDrift = 0;
    for (std::uint32_t i = block.begin; i < block.end; ++i) {
      Stages& ball = all_[balls.id[i]];
      const State slope{balls.velocity[i], ball.acceleration};
      ball.meanSlope = ball.meanSlope.plus(slope, weight);
      const State next =
          ball.start.plus(stage + 1 < RungeKutta::weights.size() ? slope : ball.meanSlope, dt);
      block.moved.inLastDrift =
          greater(block.moved.inLastDrift, length(next.position - balls.position[i]));
      balls.position[i] = next.position;
      balls.velocity[i] = next.velocity;
    }
  }

  void resize(std::size_t balls) { all_.resize(balls); }

private:
  struct State {
    Vec2 position;
    Vec2 velocity;
    [[nodiscard]] State plus(const State& slope, double dt) const {
      return {position + slope.position * dt, velocity + slope.velocity * dt};
    }
  };
  struct Stages {
    State start;
    State meanSlope;
    Vec2 acceleration;
  };

  std::vector<Stages> all_;
};

}  // namespace locus
