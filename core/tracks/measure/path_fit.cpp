#include "core/tracks/measure/path_fit.hpp"

#include <span>

#include <Eigen/Dense>

#include "core/base/ranges.hpp"
#include "core/math/least_squares.hpp"
#include "core/tracks/measure/tuning.hpp"

namespace locus {
namespace {

/// Two marks fix a line, and the third shows whether it is one.
constexpr std::size_t firstMarks = 3;

double priorCost(const PathModel::Values& values) {
  double sum = 0;
  for (std::size_t i = 0; i < values.size(); ++i) sum += square(values[i] / PathModel::spreadOf(i));
  return sum;
}

bool isPushed(const BallPath& striker, const FittedMarks& before) {
  return length(striker.at(before.farTime).velocity) <
         (1 - tuning::usualMismatch) * length(striker.arriving.velocity);
}

/// A steady push, from `contact` before the hit to as long after it, rounds the corner of a path.
Vec2 duringContact(const BallPath& path, double time, double contact) {
  const double since = time - path.leaving.begins();
  const Motion leaving = path.leaving.at(path.leaving.begins());
  const double nearness = square(greater(1 - abs(since) / contact, 0.0));
  return path.at(time).position +
         (leaving.velocity - path.arriving.velocity) * (nearness * contact / 4) -
         (leaving.position - path.arriving.position) * std::copysign(nearness / 2, since);
}

bool isOutlier(Vec2 miss) {
  return !(squaredLength(miss) < tuning::outlierCost);
}

}  // namespace

/// The normal equations over the free parameters.
struct PathFit::Linearised {
  Eigen::MatrixXd information;
  Eigen::VectorXd gradient;
};

PathFit::PathFit(const Sides& sides, const PathModel& model, double time, double contact,
                 double roll)
    : sides_(&sides),
      model_(model),
      isLong_(contact > 0),
      terms_(model.terms(isLong_)),
      values_(model.start()) {
  values_[PathModel::indexOf(Parameter::Roll)] = roll - 1;
  leaveOut(time, contact);
  // A few marks could not fix the optional terms, so they join only once the others have settled.
  const std::vector<PathModel::Term> all = terms_;
  std::erase_if(terms_, [](const PathModel::Term& term) { return term.isOptional; });
  solve(Loss::Broad);
  terms_ = all;
  grow();
  dropUnneededTerms(1);
  cost_ = priorCost(values_) + tuning::parameterCost * static_cast<double>(freeParameters().size());
  for (std::size_t i = 0; i < sides.size(); ++i) {
    // A long contact makes room for as many more marks, whose usual cost of 2 must not count
    // against it.
    cost_ += tuning::unexplainedCost *
                 static_cast<double>(limitOf(i) - (used_[i].end - used_[i].begin)) -
             2 * static_cast<double>(limitOf(i) - std::min(limitOf(i), tuning::mostMarks));
    for (const Vec2 miss : misses(values_, i))
      cost_ += isOutlier(miss) ? tuning::outlierCost : squaredLength(miss);
    const BallPath path = model_.path(values_, i / 2);
    for (const TrackPoint& mark : std::span(sides[i].marks).first(used_[i].begin)) {
      const Vec2 miss = (duringContact(path, mark.time, contact) - mark.position) / sides[i].noise;
      cost_ -=
          greater(tuning::unexplainedCost - tuning::contactMarkCost - squaredLength(miss), 0.0);
    }
  }
}

void PathFit::leaveOut(double time, double contact) {
  for (std::size_t i = 0; i < used_.size(); ++i) {
    const std::vector<TrackPoint>& marks = (*sides_)[i].marks;
    const auto begin = static_cast<std::size_t>(std::ranges::count_if(
        marks, [&](const TrackPoint& mark) { return abs(mark.time - time) < contact; }));
    used_[i] = {begin,
                std::clamp(used_[i].end, std::min(marks.size(), begin + firstMarks), marks.size())};
  }
}

std::size_t PathFit::limitOf(std::size_t side) const {
  return std::min((*sides_)[side].marks.size(), used_[side].begin + tuning::mostMarks);
}

std::vector<Vec2> PathFit::misses(const PathModel::Values& values, std::size_t side) const {
  const BallPath path = model_.path(values, side / 2);
  const auto& [marks, noise, timingShifts] = (*sides_)[side];
  std::vector<Vec2> all(used_[side].end - used_[side].begin);
  for (std::size_t i = 0; i < all.size(); ++i) {
    const TrackPoint& mark = marks[used_[side].begin + i];
    all[i] = (path.at(mark.time).position - mark.position) * (1 / noise);
    const Vec2 shift = timingShifts[used_[side].begin + i] / noise;
    if (shift == Vec2{}) continue;
    // The part of the miss that lies along `shift` is divided by `spread`.
    const double spread = sqrt(1 + squaredLength(shift));
    all[i] -= shift * (dot(shift, all[i]) / (spread * (spread + 1)));
  }
  return all;
}

std::vector<std::size_t> PathFit::freeParameters() const {
  std::vector<std::size_t> all;
  for (const PathModel::Term& term : terms_) append(all, term.parameters);
  return all;
}

/// `Broad` is Cauchy's loss, which can start far off. `Robust` is Geman and McClure's, which all
/// but ignores a distant mark. `Trimmed` is least squares without the outliers.
double PathFit::loss(const PathModel::Values& values, Loss kind) const {
  double sum = priorCost(values);
  for (std::size_t side = 0; side < used_.size(); ++side) {
    for (const Vec2 miss : misses(values, side)) {
      const double size = squaredLength(miss) / tuning::outlierCost;
      sum += tuning::outlierCost * (kind == Loss::Broad    ? std::log1p(size)
                                    : kind == Loss::Robust ? size / (1 + size)
                                                           : lesser(size, 1.0));
    }
  }
  return sum;
}

PathFit::Linearised PathFit::linearised(Loss kind) const {
  constexpr double step = 1e-7;
  const std::vector<std::size_t> free = freeParameters();
  const auto count = std::ssize(free);
  Linearised sums{Eigen::MatrixXd::Zero(count, count), Eigen::VectorXd::Zero(count)};
  for (std::size_t side = 0; side < used_.size(); ++side) {
    const std::vector<Vec2> base = misses(values_, side);
    const auto asColumn = [](const std::vector<Vec2>& all) {
      return Eigen::Map<const Eigen::VectorXd>(&all.data()->x, 2 * std::ssize(all));
    };
    if (base.empty()) continue;
    Eigen::VectorXd weights(2 * std::ssize(base));
    for (Eigen::Index i = 0; i < weights.size(); ++i) {
      const Vec2 miss = base[static_cast<std::size_t>(i / 2)];
      const double broad = 1 / (1 + squaredLength(miss) / tuning::outlierCost);
      weights[i] = kind == Loss::Broad    ? broad
                   : kind == Loss::Robust ? square(broad)
                   : isOutlier(miss)      ? 0
                                          : 1;
    }
    std::vector<Eigen::Index> own;
    Eigen::MatrixXd slopes(weights.size(), count);
    for (std::size_t i = 0; i < free.size(); ++i) {
      if (!PathModel::affects(free[i], side / 2)) continue;
      PathModel::Values moved = values_;
      moved[free[i]] += step;
      slopes.col(std::ssize(own)) = (asColumn(misses(moved, side)) - asColumn(base)) / step;
      own.push_back(static_cast<Eigen::Index>(i));
    }
    for (Eigen::Index a = 0; a < std::ssize(own); ++a) {
      const Eigen::VectorXd weighted = slopes.col(a).cwiseProduct(weights);
      const Eigen::Index row = own[static_cast<std::size_t>(a)];
      sums.gradient[row] += weighted.dot(asColumn(base));
      for (Eigen::Index b = 0; b <= a; ++b)
        sums.information(row, own[static_cast<std::size_t>(b)]) += weighted.dot(slopes.col(b));
    }
  }
  for (Eigen::Index i = 0; i < count; ++i) {
    const std::size_t index = free[static_cast<std::size_t>(i)];
    const double precision = 1 / square(PathModel::spreadOf(index));
    sums.gradient[i] += precision * values_[index];
    // Every parameter is of order 1. Saying so keeps one that no mark fixes from running away.
    sums.information(i, i) += precision + 1;
  }
  return sums;
}

/// The solver is given the root of the loss as its one residual, with slopes that have the same
/// normal equations as all the marks. That spares it a factorisation of hundreds of rows.
void PathFit::solve(Loss kind) {
  const std::vector<std::size_t> free = freeParameters();
  const auto count = std::ssize(free);
  const auto movedBy = [&, start = values_](const Eigen::VectorXd& change) {
    PathModel::Values moved = start;
    for (Eigen::Index i = 0; i < count; ++i) moved[free[static_cast<std::size_t>(i)]] += change[i];
    return moved;
  };
  // The added 1 keeps the root from zero, and makes a fraction of the loss a fair test of settling.
  const auto residuals = [&](const Eigen::VectorXd& change) -> Eigen::VectorXd {
    return Eigen::VectorXd::Unit(count + 1, 0) * sqrt(1 + loss(movedBy(change), kind));
  };
  const auto slopes = [&](const Eigen::VectorXd& change, const Eigen::VectorXd& there) {
    values_ = movedBy(change);
    const Linearised sums = linearised(kind);
    Eigen::MatrixXd all(count + 1, count);
    all.row(0) = sums.gradient / there[0];
    all.bottomRows(count) =
        (sums.information - all.row(0).transpose() * all.row(0)).llt().matrixU();
    return all;
  };
  const LeastSquares problem{residuals, slopes, kind == Loss::Trimmed ? 1e-13 : 1e-3, 20};
  values_ = movedBy(problem.minimumFrom(Eigen::VectorXd::Zero(count)));
}

void PathFit::grow() {
  constexpr int mostRounds = 12;
  for (int round = 0; round < mostRounds; ++round) {
    const std::array<Range, 4> before = used_;
    for (std::size_t i = 0; i < used_.size(); ++i)
      used_[i].end =
          std::min(limitOf(i), used_[i].end + 2 + (used_[i].end - used_[i].begin) * 2 / 3);
    solve(round == 0 ? Loss::Broad : Loss::Robust);
    bool grew = round == 0;
    for (std::size_t i = 0; i < used_.size(); ++i) {
      const std::vector<Vec2> all = misses(values_, i);
      double gain = 0;
      double best = 0;
      used_[i].end = used_[i].begin + std::min<std::size_t>(all.size(), 1);
      for (std::size_t k = 0; k < all.size(); ++k) {
        gain += tuning::unexplainedCost -
                (isOutlier(all[k]) ? tuning::outlierCost : squaredLength(all[k]));
        if (gain < best) continue;
        best = gain;
        used_[i].end = used_[i].begin + k + 1;
      }
      grew |= used_[i].end > before[i].end;
    }
    if (!grew) break;
  }
  for (std::size_t i = 0; i < used_.size(); ++i) isCutShort_[i] = used_[i].end < limitOf(i);
  solve(Loss::Robust);
}

/// Drops the weakest optional term, again and again, while it explains less than it costs (Wald's
/// test).
void PathFit::dropUnneededTerms(double variance) {
  for (;;) {
    const Eigen::MatrixXd information = linearised(Loss::Trimmed).information;
    const Eigen::MatrixXd covariance =
        information.llt().solve(Eigen::MatrixXd::Identity(information.rows(), information.cols()));
    const std::vector<std::size_t> free = freeParameters();
    std::optional<std::size_t> weakest;
    double least = tuning::parameterCost * variance;
    Eigen::VectorXd change;
    Eigen::Index first = 0;
    for (std::size_t i = 0; i < terms_.size(); first += std::ssize(terms_[i++].parameters)) {
      if (!terms_[i].isOptional) continue;
      const auto count = std::ssize(terms_[i].parameters);
      const Eigen::Map<const Eigen::VectorXd> value(&values_[terms_[i].parameters.front()], count);
      const Eigen::VectorXd pull = Eigen::MatrixXd(covariance.block(first, first, count, count))
                                       .llt()
                                       .solve(Eigen::VectorXd(value));
      const double explained =
          value.dot(pull) / static_cast<double>(count) / PathModel::costFactorOf(terms_[i]);
      if (!(explained < least)) continue;
      least = explained;
      weakest = i;
      change = covariance.middleCols(first, count) * pull;
    }
    if (!weakest) break;
    for (std::size_t i = 0; i < free.size(); ++i)
      values_[free[i]] -= change[static_cast<Eigen::Index>(i)];
    for (const std::size_t index : terms_[*weakest].parameters) values_[index] = 0;
    terms_.erase(terms_.begin() + static_cast<std::ptrdiff_t>(*weakest));
    if (motion() != TableMotion::Glide) solve(Loss::Robust);  // Only a glide is linear.
  }
  solve(Loss::Robust);
}

bool PathFit::missesNearHit() const {
  for (std::size_t side = 0; side < used_.size(); ++side) {
    std::vector<Vec2> near = misses(values_, side);
    if (near.size() < std::min(tuning::fewMarks, (*sides_)[side].marks.size())) return true;
    near.resize(std::min(near.size(), tuning::fewMarks));
    if (std::ranges::any_of(near, isOutlier)) return true;
  }
  return false;
}

FittedMarks PathFit::fittedMarks(std::size_t side) const {
  const std::vector<TrackPoint>& marks = (*sides_)[side].marks;
  const auto [begin, end] = used_[side];
  const double time = state().time;
  FittedMarks fitted{0, begin < end ? marks[begin].time : time,
                     begin < end ? marks[end - 1].time : time, isCutShort_[side]};
  const std::vector<Vec2> all = misses(values_, side);
  for (std::size_t i = 0; i < all.size(); ++i) {
    fitted.count += isOutlier(all[i]) ? 0U : 1U;
    if (squaredLength(all[i]) > square(2 * tuning::clearSigmas))
      fitted.strayTimes.push_back(marks[begin + i].time);
  }
  return fitted;
}

PathFit::Scatter PathFit::scatter() const {
  double squares = 0;
  double products = 0;
  double numbers = 0;
  for (std::size_t side = 0; side < used_.size(); ++side) {
    const std::vector<TrackPoint>& marks = (*sides_)[side].marks;
    const std::vector<Vec2> all = misses(values_, side);
    for (std::size_t i = 0, at = used_[side].begin; i < all.size(); ++i, ++at) {
      if (isOutlier(all[i]) || (i > 0 && marks[at].position == marks[at - 1].position)) continue;
      squares += squaredLength(all[i]);
      numbers += 2;
      if (i > 0 && !isOutlier(all[i - 1])) products += dot(all[i], all[i - 1]);
    }
  }
  const double freedom = numbers - static_cast<double>(freeParameters().size());
  // Few marks leave the variance itself in doubt, and exact ones still leave the terms that were
  // dropped.
  const double least = square(tuning::leastNoise * state().distance() / (*sides_)[0].noise);
  if (freedom < 4) return {4, 0};
  if (squares < least * freedom) return {least, 0};
  return {squares / (freedom - 3), std::clamp(products / squares, 0.0, 0.95)};
}

Collision PathFit::result(double contact) const {
  PathFit last = *this;
  last.terms_ = model_.terms(isLong_);
  last.leaveOut(state().time, contact);
  // The last marks before a wall, or the first after a launch, may already be a little off the
  // path.
  for (std::size_t i = 0; i < used_.size(); ++i) {
    const std::size_t count = last.used_[i].end - last.used_[i].begin;
    if (isCutShort_[i] && count > firstMarks) last.used_[i].end -= 1 + count / 10;
  }
  // A hand does not push evenly, so only the last of its marks tell the speed at the hit.
  if (Range& approach = last.used_[0]; isPushed(model_.path(values_, 0), fittedMarks(0)))
    approach.end =
        std::min(approach.end,
                 approach.begin + std::max(tuning::fewMarks, (approach.end - approach.begin) / 5));
  last.solve(Loss::Robust);
  // One turn of a marker that is off centre cannot be told from a sideways curve. With few marks
  // it cannot even be ruled out.
  const bool wobbles = last.scatter().likeness >= tuning::wobblingLikeness ||
                       std::max(last.used_[1].end, last.used_[3].end) < 2 * tuning::fewMarks;
  std::erase_if(last.terms_, [&](const PathModel::Term& term) {
    if (!wobbles || PathModel::costFactorOf(term) == 1) return false;
    for (const std::size_t index : term.parameters) last.values_[index] = 0;
    return true;
  });
  last.solve(Loss::Robust);
  last.dropUnneededTerms(last.scatter().effectiveVariance());
  last.solve(Loss::Trimmed);

  Collision hit{last.state()};
  hit.motion = motion();
  hit.isPushed = isPushed(model_.path(values_, 0), fittedMarks(0));
  hit.surface = last.surface();
  hit.noise = (*sides_)[0].noise;
  for (std::size_t ball = 0; ball < 2; ++ball)
    hit.balls.at(ball) = {0, model_.path(last.values_, ball), last.fittedMarks(2 * ball),
                          last.fittedMarks(2 * ball + 1)};
  hit.duration = hit.balls[0].after.nearTime - hit.balls[0].before.nearTime;

  // The marks seldom show the spin that friction passes between pool balls, but it adds to the
  // error.
  const std::size_t transfer = PathModel::indexOf(Parameter::SpinTransfer);
  if (motion() == TableMotion::Roll && last.values_[transfer] == 0)
    last.terms_.push_back({{transfer}});
  const Scatter found = last.scatter();
  // The columns of the inverse of Cholesky's factor are independent errors that add up to the
  // covariance.
  const Eigen::MatrixXd information = last.linearised(Loss::Trimmed).information;
  const Eigen::MatrixXd errors = information.llt().matrixU().solve(Eigen::MatrixXd::Identity(
                                     information.rows(), information.cols())) *
                                 (sqrt(found.effectiveVariance()) * Collision::deviationSize);
  const std::vector<std::size_t> free = last.freeParameters();
  for (Eigen::Index column = 0; column < errors.cols(); ++column) {
    PathModel::Values moved = last.values_;
    for (std::size_t i = 0; i < free.size(); ++i)
      moved[free[i]] += errors(static_cast<Eigen::Index>(i), column);
    hit.deviations.push_back(model_.state(moved));
  }
  if (found.likeness < tuning::wobblingLikeness) return hit;
  // The paths wobble about the model, so the result depends on how much of them is fitted.
  PathFit shorter = last;
  for (Range& range : shorter.used_)
    range.end -= range.end - range.begin > 2 * tuning::fewMarks ? (range.end - range.begin) / 2 : 0;
  shorter.solve(Loss::Robust);
  for (const std::size_t i : free)
    shorter.values_[i] = std::lerp(last.values_[i], shorter.values_[i], Collision::deviationSize);
  hit.deviations.push_back(shorter.state());
  return hit;
}

}  // namespace locus
