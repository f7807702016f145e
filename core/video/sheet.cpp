#include "core/video/sheet.hpp"

#include <vector>

namespace locus {
namespace {

/// Light changes a sheet's colour by less than these: from one pixel to the next, and from end to
/// end.
constexpr float smoothStep = 7;
constexpr float smoothRange = 45;
/// A sheet covers this much of the picture at least, and fills its four corners' outline to within
/// the next.
constexpr double leastCover = 0.08;
constexpr double shapeError = 0.08;

/// The pixels that can be reached from `start` without crossing an edge.
std::vector<Vec2> patchAround(const Image& image, Vec2 start) {
  std::vector<bool> reached(image.bytes.size());
  std::vector<Vec2> patch{{std::floor(start.x) + 0.5, std::floor(start.y) + 0.5}};
  const Rgb first = colourAt(image, start);
  for (std::size_t i = 0; i < patch.size(); ++i) {
    for (const Vec2 step : {Vec2{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
      const Vec2 next = patch[i] + step;
      if (!boundsOf(image).contains(next)) return {};
      auto isReached = reached[image.placeOf(static_cast<int>(next.x), static_cast<int>(next.y))];
      if (isReached) continue;
      const Rgb colour = colourAt(image, next);
      if ((colour - colourAt(image, patch[i])).size() > smoothStep ||
          (colour - first).size() > smoothRange)
        continue;
      isReached = true;
      patch.push_back(next);
    }
  }
  return patch;
}

/// A corner may be folded, covered or a pocket. So each side is laid through the patch's outermost
/// points near a quarter and three quarters of its length, and the corners are where the sides
/// meet.
std::array<Vec2, 4> straightened(const std::array<Vec2, 4>& corners,
                                 const std::vector<Vec2>& patch) {
  std::array<std::array<Vec2, 2>, 4> sides;
  for (std::size_t i = 0; i < 4; ++i) {
    const Vec2 along = corners.at((i + 1) % 4) - corners.at(i);
    const auto outermost = [&](double share) {
      return std::ranges::max(patch, {}, [&](Vec2 point) {
        const bool isNear =
            abs(dot(point - corners.at(i), along) / squaredLength(along) - share) < 0.1;
        return isNear ? cross(point, along) : -infinity;
      });
    };
    sides.at(i) = {outermost(0.25), outermost(0.75)};
  }
  std::array<Vec2, 4> meetings;
  for (std::size_t i = 0; i < 4; ++i) {
    const auto [a, b] = sides.at(i);
    const auto [c, d] = sides.at((i + 3) % 4);
    meetings.at(i) = a + (b - a) * (cross(c - a, d - c) / cross(b - a, d - c));
  }
  return meetings;
}

}  // namespace

std::optional<std::array<Vec2, 4>> findSheet(const Image& image, Vec2 inside) {
  const std::vector<Vec2> patch = patchAround(image, boundsOf(image).grown(-1).clamp(inside));
  const auto area = static_cast<double>(patch.size());
  if (area < leastCover * image.width * image.height) return std::nullopt;
  const auto farthest = [&](const auto& distance) {
    return *std::ranges::max_element(patch, {}, distance);
  };
  // Each corner is the point farthest from the diagonal between its neighbours.
  std::array<Vec2, 4> corners;
  corners[1] = farthest([&](Vec2 point) { return length(point - inside); });
  corners[3] = farthest([&](Vec2 point) { return length(point - corners[1]); });
  for (const std::size_t i : {0U, 2U, 1U, 3U, 0U, 2U}) {
    const Vec2 diagonal = corners.at((i + 1) % 4) - corners.at((i + 3) % 4);
    corners.at(i) = farthest([&](Vec2 point) { return cross(point, diagonal); });
  }
  corners = straightened(straightened(corners, patch), patch);
  if (!(abs(cross(corners[2] - corners[0], corners[3] - corners[1]) / 2 / area - 1) < shapeError))
    return std::nullopt;
  // A patch may also end where the light fades, which is no side.
  for (std::size_t i = 0; i < 4; ++i) {
    const Vec2 along = corners.at((i + 1) % 4) - corners.at(i);
    const Vec2 inwards = perpendicular(unit(along));
    const auto isEdge = [&](double share) {
      const auto at = [&](double pixels) {
        return colourAt(image, corners.at(i) + along * share + inwards * pixels);
      };
      return std::ranges::any_of(std::array{0.0, -1.5, -3.0}, [&](double out) {
        return (at(out) - at(3)).size() > 2 * smoothStep;
      });
    };
    if (std::ranges::count_if(std::array{0.1, 0.25, 0.4, 0.6, 0.75, 0.9}, isEdge) < 5)
      return std::nullopt;
  }
  const auto side = [&](std::size_t i) { return length(corners.at((i + 1) % 4) - corners.at(i)); };
  if (side(0) + side(2) < side(1) + side(3))
    std::rotate(corners.begin(), corners.begin() + 1, corners.end());
  if (dot(corners[0] - corners[2], {1, 2}) + dot(corners[1] - corners[3], {1, 2}) > 0)
    std::rotate(corners.begin(), corners.begin() + 2, corners.end());
  return corners;
}

}  // namespace locus
