#include "core/tracks/fit/model_fit.hpp"

#include <numeric>

#include <Eigen/LU>

#include "core/base/language.hpp"
#include "core/base/limits.hpp"
#include "core/base/ranges.hpp"
#include "core/base/unicode.hpp"
#include "core/math/least_squares.hpp"
#include "core/tracks/fit/prediction.hpp"

namespace locus {

namespace {

/// Radians. A miss beyond this counts in proportion and not squared, so one bad shot cannot pull
/// the fit far.
constexpr double typicalMiss = Angle::fromDegrees(1).radians();

/// The weight of a miss in the restitution beside one in an angle. Directions are measured better,
/// and matter more, but a head-on hit has nothing else.
constexpr double restitutionWeight = 0.1;

/// A parameter with a greater standard error than this could be almost anything.
constexpr double mostUncertainty = 0.25;

/// Leaving out one shot at a time takes work in the square of their number.
constexpr std::size_t mostShots = 300;

using Shots = std::vector<const Measurement*>;

/// For each shot: each puck's miss in direction, and the miss in the restitution.
std::vector<double> misses(const Shots& shots, const ModelParameters& parameters) {
  const Setup model = rigidModel(parameters, shots.front()->pucks.inertia);
  std::vector<double> all;
  for (const Measurement* shot : shots) {
    const HitState predicted = predict(*shot, model).value_or(HitState{});
    const auto miss = [&](const BallAtHit& seen, const BallAtHit& simulated) {
      return shot->separation ? turn(heading(seen.outgoing), heading(simulated.outgoing)).radians()
                              : 0;
    };
    append(all, {miss(shot->collision.striker, predicted.striker),
                 miss(shot->collision.target, predicted.target),
                 restitutionWeight * (parameters[0] - shot->restitution)});
  }
  return all;
}

/// Their squares add up to the soft L1 loss.
std::vector<double> robustMisses(const Shots& shots, const ModelParameters& parameters) {
  std::vector<double> all = misses(shots, parameters);
  for (double& miss : all) miss *= sqrt(2 / (1 + std::hypot(1, miss / typicalMiss)));
  return all;
}

double lossOf(const Shots& shots, const ModelParameters& parameters) {
  const std::vector<double> all = robustMisses(shots, parameters);
  return std::inner_product(all.begin(), all.end(), all.begin(), 0.0);
}

/// The optimiser's variables are free, and these maps keep the parameters within their ranges.
ModelParameters refined(const Shots& shots, const ModelParameters& start) {
  const auto bounded = [](const Eigen::VectorXd& free) {
    return ModelParameters{square(std::sin(free[0])), lesser(square(free[1]), limits::friction),
                           square(std::sin(free[2]))};
  };
  const LeastSquares problem{[&](const Eigen::VectorXd& free) {
    const std::vector<double> all = robustMisses(shots, bounded(free));
    return Eigen::VectorXd(Eigen::Map<const Eigen::VectorXd>(all.data(), std::ssize(all)));
  }};
  return bounded(problem.minimumFrom(
      Eigen::Vector3d(std::asin(sqrt(start[0])), sqrt(start[1]), std::asin(sqrt(start[2])))));
}

/// Friction has no effect on a shot that sticks, nor the tangential restitution on one that slides,
/// so the loss has flat parts. The search therefore starts from several points.
std::vector<ModelParameters> localFits(const Shots& shots) {
  std::vector<ModelParameters> all;
  for (const double friction : {0.03, 0.15, 0.6}) {
    for (const double reversal : {0.01, 0.7})
      all.push_back(refined(shots, {0.75, friction, reversal}));
  }
  return all;
}

/// From the slopes of the misses, and from their size or the shots' own errors if those are larger.
ModelParameters linearErrors(const Shots& shots, const ModelParameters& values) {
  constexpr double step = 1e-4;
  const std::vector<double> base = misses(shots, values);
  std::array<std::vector<double>, 3> moved;
  for (std::size_t i = 0; i < moved.size(); ++i) {
    ModelParameters other = values;
    other.at(i) += step;
    moved.at(i) = misses(shots, other);
  }
  Eigen::Matrix3d information = Eigen::Matrix3d::Zero();
  for (std::size_t row = 0; row < base.size(); ++row) {
    const Eigen::Vector3d slope =
        Eigen::Vector3d(moved[0][row] - base[row], moved[1][row] - base[row],
                        moved[2][row] - base[row]) /
        step;
    information += slope * slope.transpose();
  }
  double measured = 0;
  for (const Measurement* shot : shots)
    measured +=
        square(shot->separation ? shot->separation->uncertainty.radians() +
                                      shot->collision
                                          .estimate([&](const HitState& state) {
                                            return cross(shot->collision.normal(), state.normal());
                                          })
                                          .error
                                : restitutionWeight * shot->restitutionUncertainty);
  const auto count = static_cast<double>(shots.size());
  constexpr double leastVariance = 1e-16;  // For exact recordings.
  const double variance = std::max(
      {measured / count, lossOf(shots, values) / greater(2 * count - 3, 1.0), leastVariance});
  // The identity says only that each parameter is of order 1, and gives the matrix an inverse.
  const Eigen::Vector3d errors =
      (information / variance + Eigen::Matrix3d::Identity()).inverse().diagonal().cwiseSqrt();
  return {errors[0], errors[1], errors[2]};
}

/// How far away another value of one parameter lies that fits about as well. Friction that slides
/// throughout can do the same as more friction that grips, and the slopes at the best fit do not
/// show that.
double rivalOffset(const Shots& shots, const ModelParameters& values, std::size_t parameter) {
  const double best = lossOf(shots, values);
  const double allowed = 4 * greater(best / greater(2 * static_cast<double>(shots.size()) - 3, 1.0),
                                     square(typicalMiss / 5));
  double offset = 0;
  for (const ModelParameters& other : localFits(shots)) {
    if (lossOf(shots, other) < best + allowed)
      offset = greater(offset, abs(other.at(parameter) - values.at(parameter)));
  }
  return offset;
}

/// The larger of the linear error and the jackknife's, which also sees what the model leaves out.
void estimateUncertainties(ModelFit& fit, const Shots& shots,
                           const std::vector<ModelParameters>& partial) {
  constexpr std::array reasons{
      translatable("these recordings do not fix restitution: they need a clearer hit"),
      translatable(
          "these recordings do not fix friction: no shot slides throughout, so add thin cuts"),
      translatable("these recordings do not fix tangential_restitution: no shot grips, so add "
                   "nearly head-on ones")};
  const ModelParameters linear = linearErrors(shots, fit.values);
  const auto count = static_cast<double>(partial.size());
  for (std::size_t i = 0; i < linear.size(); ++i) {
    double squares = 0;
    for (const ModelParameters& one : partial) squares += square(one.at(i) - fit.values.at(i));
    const double error = std::max({linear.at(i), rivalOffset(shots, fit.values, i) / 2,
                                   count > 1 ? sqrt(squares * (count - 1) / count) : 0});
    if (error < mostUncertainty) {
      fit.uncertainties.at(i) = error;
    } else {
      fit.warnings.push_back(tr(reasons.at(i)));
    }
  }
}

}  // namespace

Setup rigidModel(const ModelParameters& parameters, double inertia) {
  return {.material = Material(Rigid{}, 1, parameters[0], {parameters[1], parameters[2]}),
          .inertia = inertia};
}

ModelFit fitModel(std::span<const Measurement> shots) {
  ModelFit fit;
  Shots usable;
  for (std::size_t i = 0; i < shots.size(); ++i) {
    const std::string reason = shots[i].outcome == MeasuredOutcome::Stuck
                                   ? tr("its pucks stick together")
                               : !shots[i].arrival ? tr("its paths before the hit do not meet")
                                                   : shots[i].unusable;
    if (reason.empty()) {
      usable.push_back(&shots[i]);
      fit.shots.push_back({i});
    } else {
      fit.leftOut.push_back(fmt::format("{}: {}", shots[i].label(),
                                        tr("left out of the fit, because {reason}", reason)));
    }
  }
  if (usable.empty())
    throw Error(tr("no recording can be fitted") +
                (fit.leftOut.empty() ? "" : "; " + fit.leftOut.front()));
  if (usable.size() > mostShots)
    fail("{} recordings pass the limit of {} for one fit", usable.size(), mostShots);
  fit.values = std::ranges::min(localFits(usable), {},
                                [&](const ModelParameters& one) { return lossOf(usable, one); });

  std::vector<ModelParameters> partial;
  std::vector<Angle> missed;
  for (std::size_t i = 0; i < usable.size() && usable.size() > 1; ++i) {
    Shots others = usable;
    others.erase(others.begin() + static_cast<std::ptrdiff_t>(i));
    const Setup model =
        rigidModel(partial.emplace_back(refined(others, fit.values)), usable[i]->pucks.inertia);
    const std::optional<Separation>& measured = usable[i]->separation;
    if (!measured) continue;
    const auto separationUnder = [&](const Setup& one) {
      return predict(*usable[i], one).value_or(HitState{}).separation();
    };
    const Angle predicted = separationUnder(model);
    fit.shots[i] = {fit.shots[i].index, predicted, separationUnder(model.withoutFriction())};
    missed.push_back(apart(predicted, measured->angle));
  }
  std::ranges::sort(missed);
  if (!missed.empty())
    fit.medianMiss = (missed[missed.size() / 2] + missed[(missed.size() - 1) / 2]) * 0.5;
  if (!missed.empty()) fit.worstTenthMiss = missed[missed.size() - (missed.size() + 9) / 10];
  estimateUncertainties(fit, usable, partial);
  return fit;
}

}  // namespace locus
