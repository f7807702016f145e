#include "core/tracks/perspective.hpp"

#include <Eigen/Dense>

namespace locus {
namespace {

/// The homography that takes the three axes to the first three points, and their sum to the last.
Eigen::Matrix3d fromAxes(const std::array<Vec2, 4>& points) {
  Eigen::Matrix3d first;
  first << points[0].x, points[1].x, points[2].x, points[0].y, points[1].y, points[2].y, 1, 1, 1;
  return first * (first.inverse() * Eigen::Vector3d(points[3].x, points[3].y, 1)).asDiagonal();
}

}  // namespace

bool isConvex(const std::array<Vec2, 4>& corners) {
  int left = 0;
  for (std::size_t i = 0; i < 4; ++i) {
    const double bend = cross(corners.at((i + 1) % 4) - corners.at(i),
                              corners.at((i + 2) % 4) - corners.at((i + 1) % 4));
    left += bend > 0 ? 1 : bend < 0 ? -1 : 0;
  }
  return std::abs(left) == 4;
}

Recording withoutPerspective(Recording recording, const SeenRectangle& rectangle) {
  const auto [width, height] = rectangle.size;
  const Eigen::Matrix3d map = fromAxes({{{0, height}, {width, height}, {width, 0}, {0, 0}}}) *
                              fromAxes(rectangle.corners).inverse();
  for (Track& track : recording.tracks) {
    std::vector<TrackPoint> marks;
    double areaScale = 0;
    for (const auto& [time, position] : track.marks) {
      const Eigen::Vector3d flat = map * Eigen::Vector3d(position.x, position.y, 1);
      if (!(flat.z() > 0) || !flat.allFinite()) continue;  // It lies beyond the table's horizon.
      marks.push_back({time, Vec2{flat.x(), flat.y()} / flat.z()});
      if (areaScale == 0) areaScale = map.determinant() / std::pow(flat.z(), 3);
    }
    track.marks = std::move(marks);
    if (track.radius) *track.radius *= sqrt(abs(areaScale));
    for (AnglePoint& point : track.angles) point.angle *= std::copysign(1, areaScale);
  }
  recording.metresPerUnit = 1;
  recording.lengthUnit = "m";
  return recording;
}

}  // namespace locus
