#include "core/tracks/fit/least_squares.hpp"

#include <unsupported/Eigen/LevenbergMarquardt>

namespace locus {

namespace {

struct Problem : Eigen::DenseFunctor<double> {
  Problem(const Residuals& function, std::size_t count)
      : DenseFunctor(3, static_cast<int>(count)), residuals(&function) {}

  int operator()(const Eigen::VectorXd& point, Eigen::VectorXd& values) const {
    const std::vector<double> found = (*residuals)({point[0], point[1], point[2]});
    values = Eigen::Map<const Eigen::VectorXd>(found.data(), std::ssize(found));
    return 0;
  }

  const Residuals* residuals;
};

}  // namespace

std::array<double, 3> leastSquares(const Residuals& residuals, std::array<double, 3> start) {
  Eigen::NumericalDiff<Problem> problem(Problem(residuals, residuals(start).size()));
  Eigen::LevenbergMarquardt<Eigen::NumericalDiff<Problem>> optimiser(problem);
  // The first step is at most about the size of the start, and not a hundred times that.
  optimiser.setFactor(1);
  Eigen::VectorXd point = Eigen::Vector3d(start[0], start[1], start[2]);
  optimiser.minimize(point);
  return point.allFinite() ? std::array{point[0], point[1], point[2]} : start;
}

}  // namespace locus
