#pragma once

#include <span>

#include "core/tracks/measure/path_model.hpp"
#include "core/tracks/measure/sides.hpp"

namespace locus {

/// One motion, fitted to the marks around a hit by robust least squares. Each path grows outwards
/// from the hit for as long as that lowers the cost, and so ends by itself at a launch or a wall.
class PathFit {
public:
  /// Marks within `contact` of the hit's rough time are left out. `roll` is a first guess at the
  /// striker's forward spin, as a fraction of rolling. `sides` must outlive the fit.
  PathFit(const Sides& sides, const PathModel& model, double time, double contact, double roll = 1);

  /// The criterion of tuning.hpp. The least is the best.
  [[nodiscard]] double cost() const { return cost_; }
  [[nodiscard]] TableMotion motion() const { return model_.motion(); }
  [[nodiscard]] HitState state() const { return model_.state(values_); }
  [[nodiscard]] Surface surface() const { return model_.surface(values_); }
  /// Whether a mark close to the hit lies off its path.
  [[nodiscard]] bool missesNearHit() const;

  /// Fits once more without the outliers and the marks within `contact` of the hit, and estimates
  /// the errors.
  [[nodiscard]] Collision result(double contact = 0) const;

private:
  struct Range {
    std::size_t begin = 0;
    std::size_t end = 0;
  };
  struct Linearised;
  struct Scatter {
    double variance = 0;  ///< Of the misses, over the one that was assumed.
    double likeness = 0;  ///< The correlation between those of neighbouring marks.

    /// Neighbours that miss alike count as fewer marks.
    [[nodiscard]] double effectiveVariance() const {
      return variance * (1 + likeness) / (1 - likeness);
    }
  };
  enum class Loss : std::uint8_t { Broad, Robust, Trimmed };

  /// Where a range could end at most.
  [[nodiscard]] std::size_t limitOf(std::size_t side) const;
  /// Of the marks in use, in units of their noise.
  [[nodiscard]] std::vector<Vec2> misses(const PathModel::Values& values, std::size_t side) const;
  [[nodiscard]] std::vector<std::size_t> freeParameters() const;
  [[nodiscard]] double loss(const PathModel::Values& values, Loss kind) const;
  [[nodiscard]] Linearised linearised(Loss kind) const;
  void leaveOut(double time, double contact);
  void solve(Loss kind);
  void grow();
  void dropUnneededTerms(double variance);
  [[nodiscard]] FittedMarks fittedMarks(std::size_t side) const;
  [[nodiscard]] Scatter scatter() const;

  const Sides* sides_;
  PathModel model_;
  bool isLong_;
  std::vector<PathModel::Term> terms_;
  PathModel::Values values_;
  std::array<Range, 4> used_;
  std::array<bool, 4> isCutShort_{};
  double cost_ = 0;
};

}  // namespace locus
