#include "core/tracks/perspective.hpp"

namespace locus {

bool isConvex(const std::array<Vec2, 4>& corners) {
  int left = 0;
  for (std::size_t i = 0; i < 4; ++i) {
    const double bend = cross(corners.at((i + 1) % 4) - corners.at(i),
                              corners.at((i + 2) % 4) - corners.at((i + 1) % 4));
    left += bend > 0 ? 1 : bend < 0 ? -1 : 0;
  }
  return std::abs(left) == 4;
}

Recording mapped(Recording recording, const Homography& map) {
  for (Track& track : recording.tracks) {
    // Such marks lie beyond the table's horizon.
    std::erase_if(track.marks, [&](const TrackPoint& mark) {
      return !(map.depth(mark.position) > 0) || !isFinite(map(mark.position));
    });
    if (track.marks.empty()) continue;
    const double areaScale = map.areaScale(track.marks[track.marks.size() / 2].position);
    for (TrackPoint& mark : track.marks) mark.position = map(mark.position);
    if (track.radius) *track.radius *= sqrt(abs(areaScale));
    for (AnglePoint& point : track.angles) point.angle *= std::copysign(1, areaScale);
  }
  recording.fromFile = map.after(recording.fromFile);
  return recording;
}

Recording withoutPerspective(Recording recording, const SeenRectangle& rectangle) {
  const auto [width, height] = rectangle.size;
  const Homography flat =
      Homography::between(rectangle.corners, {{{0, height}, {width, height}, {width, 0}, {0, 0}}})
          .after(recording.fromFile.inverse());
  recording.viewErrors.clear();
  recording.metresPerUnit = 1;
  recording.lengthUnit = "m";
  return mapped(std::move(recording), flat);
}

}  // namespace locus
