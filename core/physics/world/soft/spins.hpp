#pragma once

#include "core/physics/world/soft/particles.hpp"
#include "core/physics/world/world.hpp"

namespace locus {

/// What a ball's contacts do to its spin.
struct Turning {
  PartnerId ball = 0;  ///< Its index in the world.
  double angularAcceleration = 0;
};

/// The spins of soft balls, in the world's order. A spin changes only in a contact, so a ball that
/// touches nothing costs nothing here: its angle is worked out when it is asked for.
class Spins {
  struct Rotor {
    double spin = 0;
    /// The angle that it would have had at time 0, if it had always had this spin.
    double angleAtZero = 0;
  };

  /// Blocks can be at different times, and each has one thread.
  struct alignas(64) Clock {
    double time = 0;
    std::optional<double> savedTime;
    std::vector<std::pair<PartnerId, Rotor>> changedSinceSaved;  ///< With their earlier values.
  };

public:
  Spins(const World& world, std::size_t blocks) : isSaved_(world.balls.size()), clocks_(blocks) {
    rotors_.reserve(world.balls.size());
    for (const Ball& ball : world.balls) rotors_.push_back({ball.start.spin, ball.start.angle});
  }

  [[nodiscard]] double spinOf(PartnerId ball) const { return rotors_[ball].spin; }
  /// A time `later` than the blocks have all reached.
  [[nodiscard]] double angleOf(PartnerId ball, double later) const {
    return rotors_[ball].angleAtZero + spinOf(ball) * (clocks_.front().time + later);
  }

  /// Applies the angular accelerations of one block's balls for a time `dt`.
  void kick(std::size_t block, std::span<const Turning> turnings, double dt) {
    Clock& clock = clocks_[block];
    if (clock.savedTime) {
      for (const Turning& turning : turnings) {
        if (std::exchange(isSaved_[turning.ball], 1) == 0)
          clock.changedSinceSaved.emplace_back(turning.ball, rotors_[turning.ball]);
      }
    }
    const double time = clock.time;
    for (const auto [ball, angularAcceleration] : turnings) {
      const double change = angularAcceleration * dt;
      rotors_[ball] = {rotors_[ball].spin + change, rotors_[ball].angleAtZero - change * time};
    }
  }
  void drift(std::size_t block, double dt) { clocks_[block].time += dt; }

  void save(std::size_t block) { clocks_[block].savedTime = clocks_[block].time; }
  void restore(std::size_t block) {
    Clock& clock = clocks_[block];
    for (const auto& [ball, rotor] : clock.changedSinceSaved) rotors_[ball] = rotor;
    clock.time = clock.savedTime.value_or(clock.time);
  }
  void forgetSaved() {
    for (Clock& clock : clocks_) {
      clock.savedTime.reset();
      clock.changedSinceSaved.clear();
    }
    isSaved_.assign(isSaved_.size(), 0);
  }

private:
  std::vector<Rotor> rotors_;
  std::vector<std::uint8_t> isSaved_;  ///< Bytes and not bits, since threads write side by side.
  std::vector<Clock> clocks_;
};

}  // namespace locus
