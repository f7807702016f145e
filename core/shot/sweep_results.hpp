#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/shot/convergence.hpp"
#include "core/shot/sweep.hpp"
#include "core/shot/theory.hpp"

namespace locus {

/// Which shot a figure is about, and the time within it if it is being played.
struct Cursor {
  double offset = 0;
  std::optional<double> time;
  double value = 0;  ///< Of the sweep's variation, if it has one.
};

struct PredictedShot {
  double value = 0;  ///< The offset, or the value of the variation.
  theory::Prediction prediction;
};

/// Predictions along one side of head-on, across which the angles jump.
using Branch = std::vector<PredictedShot>;

struct SampledShot {
  Setup setup;
  std::vector<Snapshot> moments;
};

/// A shot with what it takes to place it on a graph.
struct SweptShot {
  double value = 0;  ///< The offset, or the value of the variation.
  Setup setup;
  Shot shot;
};

/// A draft has a tenth of the shots, so that a slow device can follow a slider.
enum class Detail : std::uint8_t { Draft, Full };

/// A sweep, with what its figures need of all of its shots. Each part is worked out when it is
/// first asked for, so that an animation pays once. Not for use by two threads at a time.
class SweepResults {
public:
  explicit SweepResults(const Sweep& sweep) : sweep_(sweep), simulator_(sweep.setup) {}

  [[nodiscard]] const Sweep& sweep() const { return sweep_; }
  [[nodiscard]] const Setup& setup() const { return sweep_.setup; }
  [[nodiscard]] Shot shot(double offset) const { return simulator_.simulate(offset); }

  [[nodiscard]] SweptShot shotAt(const Cursor& cursor) const;
  /// The results of each of the sweep's comparisons.
  [[nodiscard]] const SweepResults& compared(std::size_t index) const;

  /// Sets how many shots the parts below are worked out from. Full parts are kept, and serve as
  /// drafts too.
  void useDetail(Detail detail) const;

  /// Up to 201 shots, over the whole range.
  [[nodiscard]] const std::vector<SweptShot>& shots() const;
  /// Up to 101 shots, each at up to 51 of the dot times.
  [[nodiscard]] const std::vector<SampledShot>& loci() const;

  [[nodiscard]] const std::vector<Branch>& theoryCurves() const;
  [[nodiscard]] std::vector<Branch> rigidCurves() const;

  /// The same sweep between smooth balls, to compare with.
  [[nodiscard]] const SweepResults& withoutFriction() const;
  /// At the usual steps. Empty for rigid balls, or if nothing scatters.
  [[nodiscard]] const std::vector<ConvergenceSeries>& convergence() const;

private:
  [[nodiscard]] std::size_t atMost(std::size_t full) const {
    return detail_ == Detail::Full ? full : full / 10 + 1;
  }

  Sweep sweep_;
  mutable Detail detail_ = Detail::Full;
  mutable std::unique_ptr<SweepResults> smooth_;
  mutable std::vector<SweepResults> compared_;
  ShotSimulator simulator_;
  mutable std::optional<std::vector<SweptShot>> shots_;
  mutable std::optional<std::vector<SampledShot>> loci_;
  mutable std::optional<std::vector<Branch>> theory_;
  mutable std::optional<std::vector<ConvergenceSeries>> convergence_;
};

}  // namespace locus
