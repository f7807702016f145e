#include "core/physics/world/rigid/direct_solver.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <vector>

#include <Eigen/SparseCholesky>

#include "core/base/ranges.hpp"
#include "core/physics/world/rigid/tuning.hpp"

namespace locus {
namespace {

using Values = Eigen::ArrayXd;
using ByRows = Eigen::SparseMatrix<double, Eigen::RowMajor>;
using ByColumns = Eigen::SparseMatrix<double>;

/// Eigen's own sum adds in an order that depends on the processor, and the page must give the same
/// bits as the program.
double sumOfProducts(const Values& a, const Values& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

/// Finds the velocities that meet the constraints and are nearest to the free ones, in kinetic
/// energy. Each free body has three unknowns: x, y and its rim's speed. Each constraint has two
/// rows: its normal, and then its tangent. A row is active while it pushes or sticks.
class ContactProblem {
public:
  ContactProblem(std::span<Constraint> constraints, const SolverBodies& bodies)
      : constraints_(constraints), bodies_(bodies) {
    const Eigen::Index rows = 2 * std::ssize(constraints);
    wanted_ = impulse_ = least_ = most_ = penalty_ = Values::Zero(rows);
    factorised_ = Values::Constant(rows, -1);
    std::vector<Eigen::Triplet<double, Eigen::Index>> entries;
    for (Eigen::Index row = 0; const Constraint& pair : constraints) {
      wanted_.segment<2>(row) << pair.minSeparatingVelocity, -pair.wantedSlip;
      impulse_.segment<2>(row) << pair.impulse, pair.frictionImpulse;
      penalty_.segment<2>(row) = 1 / bodies.inverseReducedMass(pair);
      most_[row] = infinity;
      for (const auto& [body, sign] : {std::pair{pair.first, 1.0}, {pair.second, -1.0}}) {
        if (bodies.inverseMass[body] == 0) continue;
        const Eigen::Index at = places_.emplace(body, 3 * std::ssize(places_)).first->second;
        const auto [x, y] = pair.normal * sign;
        append(entries, {{row, at, x}, {row, at + 1, y}});
        if (pair.friction > 0)
          append(entries, {{row + 1, at, -y}, {row + 1, at + 1, x}, {row + 1, at + 2, -1}});
      }
      row += 2;
    }
    jacobian_.resize(rows, 3 * std::ssize(places_));
    jacobian_.setFromTriplets(entries.begin(), entries.end());
    mass_ = free_ = Values::Zero(jacobian_.cols());
    for (const auto& [body, at] : places_) {
      const double mass = 1 / bodies.inverseMass[body];
      mass_.segment<3>(at) << mass, mass, turns() ? 1 / bodies.inverseRimMass[body] : mass;
      free_.segment<3>(at) << bodies.velocity[body].x, bodies.velocity[body].y,
          turns() ? bodies.rimSpeed[body] : 0;
    }
    velocity_ = free_;
    // A pair that carries the greatest load must hold up the greatest mass.
    const double greatest = impulse_.maxCoeff();
    for (Eigen::Index row = 0; row < rows && greatest > 0; row += 2)
      penalty_.segment<2>(row) += mass_.maxCoeff() * impulse_[row] / greatest;
    penalty_ *= rigid::firstPenalty;
    planHessian();
  }

  void solve(double tolerance) {
    const std::size_t frictionRounds =
        std::max(rigid::leastFrictionRounds, rigid::frictionWork / constraints_.size());
    limitFriction();
    // At first the guess says which rows are active.
    const Values active = areActive(impulse_);
    velocity_ += newtonStep(limited(impulse_) + active * (unlimited() - impulse_), active);
    for (std::size_t round = 0; round < frictionRounds + rigid::mostPenaltyRounds; ++round) {
      minimise();
      const Values next = limited(unlimited());
      const Values errors = (next - impulse_).abs() / penalty_;
      impulse_ = next;
      const bool settled = round >= frictionRounds || !limitFriction();
      const double allowed = tolerance + rigid::negligibleSpeed * velocity_.abs().maxCoeff();
      if (settled && errors.maxCoeff() <= allowed) break;
      penalty_ = (errors > greater(allowed, rigid::penalisedError * errors.maxCoeff()))
                     .select(penalty_ * rigid::penaltyGrowth, penalty_)
                     .min(rigid::mostPenalty * mass_.maxCoeff());
    }
    for (const auto& [body, at] : places_) {
      bodies_.velocity[body] = {velocity_[at], velocity_[at + 1]};
      if (turns()) bodies_.rimSpeed[body] = velocity_[at + 2];
    }
    for (Eigen::Index row = 0; Constraint & pair : constraints_) {
      pair.impulse = impulse_[row++];
      pair.frictionImpulse = impulse_[row++];
    }
  }

private:
  /// What an active row adds to one entry of the Hessian, for each unit of its penalty.
  struct Term {
    double* entry;
    Eigen::Index row;
    double product;
  };

  [[nodiscard]] bool turns() const { return !bodies_.rimSpeed.empty(); }

  /// The impulses that the penalties ask for, which may pull or grip too hard.
  [[nodiscard]] Values unlimited() const {
    return impulse_ - penalty_ * (Values(jacobian_ * velocity_.matrix()) - wanted_);
  }
  [[nodiscard]] Values limited(const Values& impulses) const {
    return impulses.max(least_).min(most_);
  }
  /// 1 for each row that these impulses make active, and otherwise 0.
  [[nodiscard]] Values areActive(const Values& impulses) const {
    return (impulses > least_ && impulses < most_).cast<double>();
  }

  /// Follows the normal impulses, if they have changed noticeably. Returns whether they had.
  bool limitFriction() {
    Values grip = Values::Zero(impulse_.size());
    for (Eigen::Index row = 0; const Constraint& pair : constraints_) {
      grip[row + 1] = pair.friction * impulse_[row];
      row += 2;
    }
    if ((grip + least_).abs().maxCoeff() <= rigid::settledFriction * grip.maxCoeff()) return false;
    least_ = -grip;
    most_ = (most_ < infinity).select(grip, most_);
    return true;
  }

  /// The Hessian has the same entries whichever rows are active, so they are found only once.
  void planHessian() {
    hessian_ = ByColumns(ByColumns(jacobian_.transpose() * jacobian_) +
                         ByColumns(mass_.matrix().asDiagonal()))
                   .triangularView<Eigen::Lower>();
    factors_.analyzePattern(hessian_);
    for (Eigen::Index row = 0; row < jacobian_.rows(); ++row) {
      for (ByRows::InnerIterator a(jacobian_, row); a; ++a) {
        for (ByRows::InnerIterator b(jacobian_, row); b && b.col() <= a.col(); ++b)
          terms_.push_back({&hessian_.coeffRef(a.col(), b.col()), row, a.value() * b.value()});
      }
    }
  }

  Values newtonStep(const Values& impulses, const Values& active) {
    if ((active * penalty_ != factorised_).any()) {
      factorised_ = active * penalty_;
      hessian_.coeffs().setZero();
      hessian_.diagonal() = mass_;
      for (const auto& [entry, row, product] : terms_) *entry += factorised_[row] * product;
      factors_.factorize(hessian_);
    }
    const Eigen::VectorXd imbalance =
        jacobian_.transpose() * impulses.matrix() - (mass_ * (velocity_ - free_)).matrix();
    return Eigen::VectorXd(factors_.solve(imbalance));
  }

  /// The cost is quadratic between the corners at which a row becomes active or ceases to be. So
  /// its least along a step can be found exactly, and a step that passes no corner is the last.
  void minimise() {
    for (std::size_t steps = 0; steps < rigid::mostNewtonSteps; ++steps) {
      const Values impulses = unlimited();
      const Values step = newtonStep(limited(impulses), areActive(impulses));
      const Values change = jacobian_ * step.matrix();
      std::vector<double> corners{0, 1};
      for (const Values* limit : {&least_, &most_}) {
        const Values parts = (least_ < most_).select((impulses - *limit) / (penalty_ * change), 0);
        std::copy_if(parts.begin(), parts.end(), std::back_inserter(corners),
                     [](double part) { return part > 0 && part < 1; });
      }
      std::ranges::sort(corners);
      const auto slope = [&](double part) {
        return sumOfProducts(mass_ * (velocity_ - free_ + part * step), step) -
               sumOfProducts(limited(impulses - part * penalty_ * change), change);
      };
      const auto past = std::partition_point(corners.begin() + 1, corners.end() - 1,
                                             [&](double part) { return slope(part) < 0; });
      const auto [before, after] = std::pair{slope(past[-1]), slope(*past)};
      const double part = before < 0 && after > 0 ? before / (before - after) : 1;
      velocity_ += step * std::lerp(past[-1], *past, part);
      if (corners.size() == 2 || before >= 0) return;
    }
  }

  std::span<Constraint> constraints_;
  SolverBodies bodies_;
  std::map<std::uint32_t, Eigen::Index> places_;  ///< Of each free body's first unknown.
  Values mass_, free_, velocity_;                 ///< For each unknown.
  Values wanted_, impulse_, least_, most_;        ///< For each row.
  Values penalty_;     ///< For each row, the impulse for a unit of error in its velocity.
  Values factorised_;  ///< The penalties of the rows that are active in `factors_`.
  ByRows jacobian_;
  ByColumns hessian_;
  std::vector<Term> terms_;
  Eigen::SimplicialLDLT<ByColumns> factors_;
};

}  // namespace

void solveDirectly(std::span<Constraint> constraints, const SolverBodies& bodies,
                   double tolerance) {
  ContactProblem(constraints, bodies).solve(tolerance);
}

}  // namespace locus
