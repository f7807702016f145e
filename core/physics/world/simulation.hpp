#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "core/base/parallel.hpp"
#include "core/physics/world/world.hpp"

namespace locus {

/// One collision. A wall's velocity is zero.
struct Hit {
  double time = 0;  ///< Of first touch.
  PartnerId first = 0;
  PartnerId second = 0;  ///< The higher of the two.
  std::array<Vec2, 2> before;
  std::optional<std::array<Vec2, 2>> after;  ///< Nothing if they had not parted by the end.
};

/// Receives hits in order of time.
using HitSink = std::function<void(const Hit&)>;

/// Called now and then with the time reached. It may throw, which leaves the simulation sound.
using TimeCallback = std::function<void(double)>;

/// A ball that went too far into a wall: a soft one up to its centre, a rigid one half as far.
struct WallCrossing {
  double time = 0;
  PartnerId ball = 0;
  PartnerId wall = 0;
};

/// The extremes of a run's energy, from samples that its engine takes throughout. The total is
/// counted from its value at the start.
struct EnergyExtremes {
  double lowest = 0;
  double greatestRise = 0;  ///< Above any earlier sample, so that no loss can hide it.
  double peakKinetic = 0;

  void note(double total, double kinetic) {
    lowest = lesser(lowest, total);
    greatestRise = greater(greatestRise, total - lowest);
    peakKinetic = greater(peakKinetic, kinetic);
  }
};

/// What an engine has noticed so far that the balls' present state does not show.
struct Diagnostics {
  double lostByWedging = 0;  ///< Energy of elastic rigid balls that had no room to part.
  EnergyExtremes energy;
  std::optional<WallCrossing> firstWallCrossing;
  /// In a run that is allowed to be unstable: when it first went wrong, and when the numbers grew
  /// so large that the balls were stopped where they were.
  std::optional<double> unstableFrom;
  std::optional<double> stoppedAt;
  double stiffnessNeeded = 0;  ///< To have prevented every such crossing.
  // On a table.
  std::optional<double> restTime = {};  ///< When the last ball stopped travelling, if it has.
  std::vector<std::optional<std::size_t>> pockets = {};  ///< For each ball, the one that it is in.
};

/// A world in motion. When and how often it is looked at never changes what it does.
class Simulation {
public:
  Simulation() = default;
  Simulation(const Simulation&) = delete;
  Simulation& operator=(const Simulation&) = delete;
  virtual ~Simulation() = default;

  /// The balls, in the world's order, at a time no earlier than any reached before. Throws Error,
  /// with the cause, if the run blows up.
  virtual std::vector<Motion> motionsAt(double time, const TimeCallback& onTime) = 0;

  [[nodiscard]] virtual Diagnostics diagnostics() const = 0;

  /// Reports the hits that are still in progress.
  virtual void finish() {}
};

/// `world` must outlive the simulation.
std::unique_ptr<Simulation> simulate(const World& world, Threads threads, HitSink sink = {});

/// What `simulate` chooses between.
std::unique_ptr<Simulation> simulateSoft(const World& world, Threads threads, HitSink sink);
std::unique_ptr<Simulation> simulateRigid(const World& world, const HitSink& sink);

}  // namespace locus
