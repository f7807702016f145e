#include "core/shot/sweep_results.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/text.hpp"
#include "core/shot/reference.hpp"

namespace locus {
namespace {

/// A curve along a variation breaks wherever the shot does not scatter.
template <class Predict>
std::vector<Branch> branchesAlong(const Variation& variation, std::size_t points,
                                  const Predict& predict) {
  const EvenRange values{variation.values.from, variation.values.to, points};
  std::vector<Branch> found(1);
  for (std::size_t i = 0; i < values.count; ++i) {
    const Setup setup = variation.setupAt(values[i]);
    if (shouldScatter(setup, variation.offset)) {
      found.back().push_back({values[i], predict(setup, variation.offset)});
    } else {
      found.emplace_back();
    }
  }
  std::erase_if(found, [](const Branch& branch) { return branch.empty(); });
  return found;
}

template <class Predict>
std::vector<Branch> branches(const Sweep& sweep, std::size_t points, const Predict& predict) {
  if (sweep.setup.material.isSticky()) return {};
  if (sweep.variation) return branchesAlong(*sweep.variation, points, predict);
  const double inner = 2 * headOnOffset * sweep.setup.reach();
  const double outer =
      sweep.setup.material.actsAtDistance() ? infinity : (1 - 1e-9) * sweep.setup.reach();
  std::vector<Branch> found;
  for (const auto& [low, high] : {std::pair{-outer, -inner}, std::pair{inner, outer}}) {
    const EvenRange side{greater(low, sweep.offsets.from), lesser(high, sweep.offsets.to), points};
    if (side.from >= side.to) continue;
    Branch& branch = found.emplace_back();
    for (std::size_t i = 0; i < side.count; ++i)
      branch.push_back({side[i], predict(sweep.setup, side[i])});
  }
  return found;
}

}  // namespace

void SweepResults::useDetail(Detail detail) const {
  const bool hasParts = shots_ || loci_ || theory_ || convergence_;
  if (detail == detail_ || (detail == Detail::Draft && hasParts)) return;
  detail_ = detail;
  shots_.reset();
  loci_.reset();
  theory_.reset();
  convergence_.reset();
}

SweptShot SweepResults::shotAt(const Cursor& cursor) const {
  if (!sweep_.variation) return {cursor.offset, setup(), shot(cursor.offset)};
  const Setup varied = sweep_.variation->setupAt(cursor.value);
  return {cursor.value, varied, ShotSimulator(varied).simulate(cursor.offset)};
}

const std::vector<SweptShot>& SweepResults::shots() const {
  if (!shots_) {
    SweepAxis axis = sweep_.axis();
    axis.values = axis.values.thinned(atMost(201));
    std::vector<SweptShot> all;
    for (const Shot& one : allShots(axis))
      all.push_back({axis.values[all.size()], axis[all.size()].first, one});
    shots_ = std::move(all);
  }
  return *shots_;
}

const std::vector<SampledShot>& SweepResults::loci() const {
  if (!loci_) {
    DotSpacing dots = sweep_.dots;
    dots.interval *= greater(1.0, std::ceil((dots.count() - 1) / 50));
    const std::vector<double> times = dots.times();
    SweepAxis axis = sweep_.axis();
    axis.values = axis.values.thinned(atMost(101));
    std::vector<SampledShot> all;
    all.reserve(axis.values.count);
    for (std::size_t i = 0; i < axis.values.count; ++i) {
      const auto [setup, offset] = axis[i];
      all.push_back({setup, Trajectory(setup, offset).at(times)});
    }
    loci_ = std::move(all);
  }
  return *loci_;
}

const std::vector<Branch>& SweepResults::theoryCurves() const {
  if (!theory_) {
    const auto predict = [](const Setup& setup, double offset) {
      return referenceSolution(setup, offset, Accuracy::ForPictures).value_or(theory::Prediction{});
    };
    theory_ = branches(sweep_, atMost(100), predict);
  }
  return *theory_;
}

std::vector<Branch> SweepResults::rigidCurves() const {
  return branches(sweep_, atMost(100), rigidTheory);
}

const std::vector<ConvergenceSeries>& SweepResults::convergence() const {
  if (!convergence_) {
    Setup usual = setup();
    usual.dt.reset();
    usual.unstable = false;

    const auto first = std::ranges::find_if(
        shots(), [&](const SweptShot& one) { return shouldScatter(usual, one.shot.offset); });
    convergence_ =
        first != shots().end() && !usual.material.isRigid() && !usual.isTooSoft()
            ? converge(usual,
                       detail_ == Detail::Full ? sweep_.offsets : EvenRange{first->shot.offset}, {},
                       noProgress)
            : std::vector<ConvergenceSeries>{};
  }
  return *convergence_;
}

const SweepResults& SweepResults::compared(std::size_t index) const {
  if (compared_.empty()) {
    for (const Comparison& other : sweep_.comparisons) compared_.emplace_back(other.sweep);
  }
  compared_.at(index).useDetail(detail_);
  return compared_.at(index);
}

const SweepResults& SweepResults::withoutFriction() const {
  if (!smooth_) {
    Sweep smooth{setup().withoutFriction(), sweep_.offsets, sweep_.dots, sweep_.variation};
    if (smooth.variation)
      smooth.variation->setupAt = [rough = smooth.variation->setupAt](double value) {
        return rough(value).withoutFriction();
      };
    smooth_ = std::make_unique<SweepResults>(smooth);
  }
  smooth_->useDetail(detail_);
  return *smooth_;
}

}  // namespace locus
