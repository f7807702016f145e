#include "core/math/least_squares.hpp"

#include <unsupported/Eigen/LevenbergMarquardt>

namespace locus {
namespace {

struct Problem : Eigen::DenseFunctor<double> {
  int operator()(const Eigen::VectorXd& point, Eigen::VectorXd& values) const {
    values = given->residuals(point);
    return 0;
  }
  int df(const Eigen::VectorXd& point, Eigen::MatrixXd& slopes) const {
    if (given->slopes) slopes = given->slopes(point, *present);
    // Eigen's own differences take a step in proportion to the value, which vanishes near 0.
    for (Eigen::Index i = 0; !given->slopes && i < point.size(); ++i) {
      const double step = 1e-7 * std::max(std::abs(point[i]), 1.0);
      slopes.col(i) =
          (given->residuals(point + Eigen::VectorXd::Unit(point.size(), i) * step) - *present) /
          step;
    }
    return 0;
  }

  const LeastSquares* given;
  const Eigen::VectorXd* present = nullptr;  ///< The residuals at the best point so far.
};

}  // namespace

Eigen::VectorXd LeastSquares::minimumFrom(const Eigen::VectorXd& start) const {
  Problem problem{{static_cast<int>(start.size()), static_cast<int>(residuals(start).size())},
                  this};
  Eigen::LevenbergMarquardt<Problem> optimiser(problem);
  problem.present = &optimiser.fvec();
  // The first step is at most about the size of the start. From zero, it is not bounded.
  optimiser.setFactor(start.isZero(0) ? 1e12 : 1);
  optimiser.setFtol(settled);
  optimiser.setMaxfev(mostEvaluations);
  Eigen::VectorXd point = start;
  optimiser.minimize(point);
  return point.allFinite() ? point : start;
}

}  // namespace locus
