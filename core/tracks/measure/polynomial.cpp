#include "core/tracks/measure/polynomial.hpp"

#include <algorithm>

#include <Eigen/QR>

namespace locus::fit {
namespace {

constexpr int xColumn = cubicTerms;
constexpr int yColumn = xColumn + 1;
constexpr int columns = yColumn + 1;
using Matrix = Eigen::Matrix<double, Eigen::Dynamic, columns>;

/// The design matrix with the observations appended. Each mark gives a row (1, u, u^2, u^3, x, y),
/// where u is the time scaled to run from 0 to 1. Rows of zeros, which do not affect the fit, pad
/// the matrix until it is at least square.
Matrix augmentedMatrix(std::span<const TrackPoint> marks, double duration) {
  Matrix matrix = Matrix::Zero(std::max<Eigen::Index>(std::ssize(marks), columns), columns);
  Eigen::Index row = 0;
  for (const TrackPoint& mark : marks) {
    const double u = (mark.time - marks.front().time) / duration;
    const Vec2 displacement = mark.position - marks.front().position;
    matrix.row(row++) << 1, u, u * u, u * u * u, displacement.x, displacement.y;
  }
  return matrix;
}

}  // namespace

// If the design matrix is QR, the columns of Q are the orthonormal polynomials at the marks' times,
// and the columns of R's inverse give those polynomials in powers of u. Factoring the augmented
// matrix leaves the coefficients to the right of R, and the size of the residuals below them.
CubicFit fitCubic(std::span<const TrackPoint> marks) {
  const double duration = marks.size() > 1 ? marks.back().time - marks.front().time : 1;
  const Eigen::HouseholderQR<Matrix> qr(augmentedMatrix(marks, duration));
  const Matrix& factor = qr.matrixQR();

  // The rows of R that the marks do not determine come from the identity, so that R has an inverse.
  const Eigen::Index determined = std::min<Eigen::Index>(std::ssize(marks), cubicTerms);
  Eigen::Matrix4d r = factor.topLeftCorner<cubicTerms, cubicTerms>();
  for (Eigen::Index i = determined; i < r.rows(); ++i) r(i, i) = 1;

  const auto term = [&](Eigen::Index degree) -> Term {
    if (degree >= determined) return {};
    const Eigen::Vector4d powers =
        r.triangularView<Eigen::Upper>().solve(Eigen::Vector4d::Unit(degree));
    return {.coefficient = {factor(degree, xColumn), factor(degree, yColumn)},
            .value = powers[0],
            .firstDerivative = powers[1] / duration,
            .secondDerivative = 2 * powers[2] / square(duration)};
  };
  return {.constant = term(0),
          .linear = term(1),
          .quadratic = term(2),
          .cubic = term(3),
          .residualSumOfSquares = square(factor(xColumn, xColumn)) +
                                  square(factor(xColumn, yColumn)) +
                                  square(factor(yColumn, yColumn))};
}

}  // namespace locus::fit
