#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "core/physics/dot_spacing.hpp"
#include "core/physics/world/checks.hpp"
#include "core/physics/world/invariants.hpp"
#include "core/physics/world/table_shot.hpp"

namespace locus {

struct Trail {
  std::size_t ball = 0;
  std::vector<Vec2> dots;
};

struct EnergySample {
  double time = 0;
  Invariants invariants;
};

/// A run with what pictures need of its past. Trails and samples are thinned to a fixed size, so
/// memory does not grow with the run.
class WorldRun {
public:
  /// `world` must outlive the run.
  WorldRun(const World& world, const DotSpacing& dots, Threads threads);

  /// Runs on to `time`, or starts again to reach an earlier one. If `onTime` throws, the
  /// run stays sound at the time that it had reached.
  void seek(double time, const TimeCallback& onTime);

  [[nodiscard]] const World& world() const { return *world_; }
  [[nodiscard]] double duration() const { return dots_.duration; }
  [[nodiscard]] double time() const { return time_; }
  [[nodiscard]] double dotInterval() const { return dots_.interval; }
  [[nodiscard]] bool isUnstable() const {
    return simulation_->diagnostics().unstableFrom.has_value();
  }
  [[nodiscard]] const std::vector<Motion>& motions() const { return motions_; }
  /// Of every free ball, or in a large crowd of a few.
  [[nodiscard]] const std::vector<Trail>& trails() const { return trails_; }
  [[nodiscard]] const std::vector<EnergySample>& energies() const { return energies_; }

  /// On a table with few balls, the whole run at once.
  [[nodiscard]] const std::optional<TableShot>& tableShot() const { return tableShot_; }

  /// What has gone wrong up to the last sample of the energy.
  [[nodiscard]] Warnings warnings() const {
    return runWarnings(*world_, energies_.front().invariants, energies_.back().invariants,
                       simulation_->diagnostics());
  }

private:
  void restart();

  const World* world_;
  DotSpacing dots_;
  DotSpacing samples_;
  Threads threads_;
  std::unique_ptr<Simulation> simulation_;
  std::optional<TableShot> tableShot_;
  double time_ = 0;
  std::size_t dotsTaken_ = 0;
  std::vector<Motion> motions_;
  std::vector<Trail> trails_;
  std::vector<EnergySample> energies_;
};

}  // namespace locus
