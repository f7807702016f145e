#include "core/lab/sweep_results.hpp"

#include <algorithm>
#include <cmath>

#include "core/lab/reference.hpp"

namespace locus {
namespace {

template <class Predict>
std::vector<Branch> branches(const Sweep& sweep, std::size_t points, const Predict& predict) {
  const double inner = 2 * headOnOffset * sweep.setup.reach();
  const double outer = (1 - 1e-9) * sweep.setup.reach();
  std::vector<Branch> found;
  for (const auto& [low, high] : {std::pair{-outer, -inner}, std::pair{inner, outer}}) {
    const EvenRange side{greater(low, sweep.offsets.from), lesser(high, sweep.offsets.to), points};
    if (side.from >= side.to) continue;
    Branch& branch = found.emplace_back();
    for (std::size_t i = 0; i < side.count; ++i) branch.push_back({side[i], predict(side[i])});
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

const std::vector<Shot>& SweepResults::shots() const {
  if (!shots_) shots_ = allShots(setup(), sweep_.offsets.thinned(atMost(201)));
  return *shots_;
}

const std::vector<std::vector<Snapshot>>& SweepResults::loci() const {
  if (!loci_) {
    DotSpacing dots = sweep_.dots;
    dots.interval *= greater(1.0, std::ceil((dots.count() - 1) / 50));
    const std::vector<double> times = dots.times();
    const EvenRange offsets = sweep_.offsets.thinned(atMost(101));
    std::vector<std::vector<Snapshot>> all;
    all.reserve(offsets.count);
    for (std::size_t i = 0; i < offsets.count; ++i)
      all.push_back(Trajectory(setup(), offsets[i]).at(times));
    loci_ = std::move(all);
  }
  return *loci_;
}

const std::vector<Branch>& SweepResults::theoryCurves() const {
  if (!theory_) {
    const auto predict = [&](double offset) {
      return referenceSolution(setup(), offset, Accuracy::ForPictures)
          .value_or(theory::Prediction{});
    };
    theory_ = branches(sweep_, atMost(100), predict);
  }
  return *theory_;
}

std::vector<Branch> SweepResults::rigidCurves() const {
  return branches(sweep_, atMost(100), [&](double offset) { return rigidTheory(setup(), offset); });
}

const std::vector<ConvergenceSeries>& SweepResults::convergence() const {
  if (!convergence_) {
    Setup usual = setup();
    usual.dt.reset();

    const auto first = std::ranges::find_if(
        shots(), [&](const Shot& shot) { return shouldScatter(usual, shot.offset); });
    convergence_ =
        first != shots().end() && !usual.material.isRigid()
            ? converge(usual, detail_ == Detail::Full ? sweep_.offsets : EvenRange{first->offset},
                       {}, noProgress)
            : std::vector<ConvergenceSeries>{};
  }
  return *convergence_;
}

const SweepResults& SweepResults::withoutFriction() const {
  if (!smooth_)
    smooth_ = std::make_unique<SweepResults>(
        Sweep{setup().withoutFriction(), sweep_.offsets, sweep_.dots});
  smooth_->useDetail(detail_);
  return *smooth_;
}

}  // namespace locus
