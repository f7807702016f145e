#pragma once

#include <functional>

#include <Eigen/Core>

namespace locus {

/// Residuals, of which there are at least as many as unknowns, and their slopes.
struct LeastSquares {
  std::function<Eigen::VectorXd(const Eigen::VectorXd&)> residuals;
  /// A row for each residual, from a point and the residuals there. By default, finite differences.
  std::function<Eigen::MatrixXd(const Eigen::VectorXd&, const Eigen::VectorXd&)> slopes = {};
  /// The search ends once a step lowers the sum of the squares by less than this fraction.
  double settled = 1e-8;
  int mostEvaluations = 400;

  /// The point near `start` at which the squares add up to least, by Eigen's Levenberg-Marquardt
  /// method.
  [[nodiscard]] Eigen::VectorXd minimumFrom(const Eigen::VectorXd& start) const;
};

}  // namespace locus
