#pragma once

#include "core/math/even_range.hpp"
#include "core/physics/world/stroke.hpp"
#include "core/physics/world/table_shot.hpp"
#include "core/scene/scene.hpp"

namespace locus {

/// How one shot of a sweep on a table ends. Each pair is the striker's and then the target's.
struct TableOutcome {
  double value = 0;
  double offset = 0;
  /// From the striker's direction, just after the two first meet. Nothing if they never do.
  std::optional<std::array<std::optional<Angle>, 2>> angles;
  std::array<Vec2, 2> ends;
  std::array<std::optional<std::size_t>, 2> pockets;
  std::optional<double> restTime;
};

/// One ball of a scene aimed at another, with one number of the stroke varied.
struct TableSweep {
  World world;  ///< With the stroke that the settings select.
  std::size_t striker = 0;
  std::size_t target = 0;
  const SettingSpec* varied = nullptr;
  EvenRange values = {};

  [[nodiscard]] double reach() const {
    return world.balls[striker].radius + world.balls[target].radius;
  }
  /// By how much the striker's line passes to the left of the target's centre.
  [[nodiscard]] double offsetOf(Angle direction) const;
  [[nodiscard]] Angle cutAt(double offset) const;
  /// Of the selected shot.
  [[nodiscard]] double value() const;
  [[nodiscard]] World worldAt(double value) const;
  [[nodiscard]] TableOutcome outcomeAt(double value) const;
};

/// Nothing if the settings name no striker and target. `world` is the scene's.
std::optional<TableSweep> makeTableSweep(const Settings& settings, const World& world);

/// The settings that such a sweep can run along.
std::vector<Field> tableSweepFields();

/// A sweep's shots as a picture needs them, with those of each case that it is compared with.
struct TableLoci {
  struct Locus {
    std::string label;  ///< Empty for the sweep itself, which comes first.
    std::vector<TableOutcome> shots;
  };
  TableSweep sweep;
  std::vector<Locus> loci;
};

std::shared_ptr<const TableLoci> makeTableLoci(const Scene& scene, const TableSweep& sweep);

}  // namespace locus
