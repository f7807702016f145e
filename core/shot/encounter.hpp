#pragma once

#include <memory>

#include "core/physics/pair/kernel.hpp"
#include "core/shot/phase.hpp"
#include "core/shot/theory.hpp"
#include "core/shot/touch.hpp"

namespace locus {

/// What an encounter does to the two balls, in the frame of the touch.
struct HitEffect {
  Vec2 kick;  ///< The change of the striker's velocity relative to the target's.
  BothBalls spinChange;
  /// On cloth: friction's upward impulse on the striker, over the reduced mass.
  double verticalKick = 0;
  double orbitalChange = 0;  ///< See ContactEquations::orbitalChange.
  double contactTime = 0;
  double maxOverlap = 0;
  Grip grip = Grip::None;      ///< Of a rigid hit: sliding if friction reached its limit.
  double closestApproach = 0;  ///< Of a force at a distance.
  /// The striker's and the target's in the lab, where sharing the kick by mass would not do.
  std::optional<std::array<Vec2, 2>> velocities = {};
};

/// How the two balls of a shot act on each other. Each kind is a file in encounters/.
class Encounter {
public:
  explicit Encounter(const Setup& of) : setup(of) {}
  Encounter(const Encounter&) = delete;
  Encounter& operator=(const Encounter&) = delete;
  virtual ~Encounter() = default;

  /// The outcome of one meeting.
  [[nodiscard]] virtual HitEffect effectOf(const Touch& touch) const = 0;
  /// The same for up to ContactBatch::size at once, with nothing for a miss.
  virtual void effectsOf(std::span<const std::optional<Touch>> touches,
                         std::span<HitEffect> effects, Kernel /*kernel*/) const {
    for (std::size_t i = 0; i < touches.size(); ++i)
      effects[i] = touches[i] ? effectOf(*touches[i]) : HitEffect{};
  }
  /// The whole of a shot in which the balls meet, from time 0. Watching it never changes it.
  [[nodiscard]] virtual std::vector<Phase> phases(double offset, const Touch& touch) const = 0;
  /// What independent theory gives for a target at rest, to about this relative error.
  [[nodiscard]] virtual theory::Prediction predict(double offset, double tolerance) const = 0;

protected:
  const Setup setup;
};

/// The one place that chooses between the kinds.
std::unique_ptr<const Encounter> encounterOf(const Setup& setup);

}  // namespace locus
