#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/lab/convergence.hpp"
#include "core/lab/sweep.hpp"
#include "core/lab/theory.hpp"

namespace locus {

/// Which shot a figure is about, and the time within it if it is being played.
struct Cursor {
  double offset = 0;
  std::optional<double> time;
};

struct PredictedShot {
  double offset = 0;
  theory::Prediction prediction;
};

/// Predictions along one side of head-on, across which the angles jump.
using Branch = std::vector<PredictedShot>;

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

  /// Sets how many shots the parts below are worked out from. Full parts are kept, and serve as
  /// drafts too.
  void useDetail(Detail detail) const;

  /// Up to 201 shots, over the whole range.
  [[nodiscard]] const std::vector<Shot>& shots() const;
  /// Up to 101 shots, each at up to 51 of the dot times.
  [[nodiscard]] const std::vector<std::vector<Snapshot>>& loci() const;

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
  ShotSimulator simulator_;
  mutable std::optional<std::vector<Shot>> shots_;
  mutable std::optional<std::vector<std::vector<Snapshot>>> loci_;
  mutable std::optional<std::vector<Branch>> theory_;
  mutable std::optional<std::vector<ConvergenceSeries>> convergence_;
};

}  // namespace locus
