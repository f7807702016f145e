#include "core/math/homography.hpp"

#include <Eigen/Core>
#include <Eigen/LU>

namespace locus {
namespace {

using RowMatrix = Eigen::Matrix<double, 3, 3, Eigen::RowMajor>;

RowMatrix matrixOf(const Homography& map) {
  return RowMatrix(map.m.data());
}

Homography homographyOf(const RowMatrix& matrix) {
  Homography map;
  RowMatrix::Map(map.m.data()) = matrix;
  return map;
}

/// Takes the three axes to the first three points, and their sum to the last.
RowMatrix fromAxes(const std::array<Vec2, 4>& points) {
  RowMatrix first;
  first << points[0].x, points[1].x, points[2].x, points[0].y, points[1].y, points[2].y, 1, 1, 1;
  return first * (first.inverse() * Eigen::Vector3d(points[3].x, points[3].y, 1)).asDiagonal();
}

}  // namespace

Homography Homography::between(const std::array<Vec2, 4>& from, const std::array<Vec2, 4>& to) {
  return homographyOf(fromAxes(to) * fromAxes(from).inverse());
}

double Homography::areaScale(Vec2 p) const {
  return matrixOf(*this).determinant() / std::pow(depth(p), 3);
}

Homography Homography::inverse() const {
  return homographyOf(matrixOf(*this).inverse());
}

Homography Homography::after(const Homography& first) const {
  return homographyOf(matrixOf(*this) * matrixOf(first));
}

}  // namespace locus
