#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "core/math/angle.hpp"
#include "core/physics/pair/friction_equations.hpp"
#include "core/physics/pair/kernel.hpp"
#include "core/shot/encounter.hpp"
#include "core/shot/setup.hpp"

namespace locus {

enum class Outcome : std::uint8_t { Scattered, Miss, HeadOn, Stuck };

constexpr auto choiceNames(Outcome /*type*/) {
  return std::to_array<std::string_view>({"scattered", "miss", "head-on", "stuck"});
}

/// Below this fraction of the reach an offset is head-on: rounding would swamp the angle.
inline constexpr double headOnOffset = 1e-4;

/// Whether a hit at this offset is head-on. Spin and friction can still throw such a hit aside, and
/// so can a target that crosses the striker's path.
bool isHeadOn(const Setup& setup, double offset);

/// How a shot on cloth goes on. A ball that ends at rest without rolling has no direction.
struct ClothResult {
  std::optional<Angle> strikerAngle;  ///< Once it rolls.
  std::optional<Angle> targetAngle;
  std::optional<double> secondHit;  ///< When the balls meet again.

  bool operator==(const ClothResult&) const = default;
};

/// What a shot came to, read from the simulated velocities after the balls parted.
struct Shot {
  double offset = 0;
  Outcome outcome = Outcome::Miss;
  Vec2 strikerVelocity;
  Vec2 targetVelocity;
  std::optional<double> contactTime;  ///< From first touch until the overlap is zero again.
  std::optional<double> maxOverlap;
  double energyChange = 0;   ///< Relative to the starting energy.
  double momentumError = 0;  ///< Relative to the starting momentum.
  BothBalls spinAfter = {};  ///< Just after the hit.
  /// Relative to that of a bare graze, plus that of the spins. On cloth it is about the vertical.
  double angularMomentumError = 0;
  ClothResult onCloth = {};
  /// With a moving target, any hit may all but stop a ball. At this speed or less it has no
  /// direction.
  double restingSpeed = 0;

  double closestApproach = 0;  ///< The least distance between the centres.

  /// Nothing for a striker that a head-on hit has all but stopped.
  [[nodiscard]] std::optional<Angle> strikerAngle() const;
  [[nodiscard]] std::optional<Angle> targetAngle() const;
  /// Only a scattered shot has one, and only if both balls move.
  [[nodiscard]] bool hasSeparation() const {
    return outcome == Outcome::Scattered &&
           lesser(squaredLength(strikerVelocity), squaredLength(targetVelocity)) >=
               square(restingSpeed);
  }
  [[nodiscard]] std::optional<Angle> separation() const;

  bool operator==(const Shot&) const = default;
};

/// Simulates shots of one setup.
class ShotSimulator {
public:
  explicit ShotSimulator(const Setup& setup, Kernel kernel = widestKernel());

  /// Fills in each shot from its `offset`.
  void simulate(std::span<Shot> shots) const;

  [[nodiscard]] Shot simulate(double offset) const;

private:
  void simulateBatch(std::span<Shot> shots) const;
  void readOutcome(Shot& shot, const std::optional<Touch>& touch, const HitEffect& hit) const;
  void readRotation(Shot& shot, const std::optional<Touch>& touch, const HitEffect& hit) const;

  Setup setup_;
  std::shared_ptr<const Encounter> encounter_;
  Kernel kernel_;
  double perAngularMomentum_;  ///< One over the scale of `Shot::angularMomentumError`.
};

}  // namespace locus
