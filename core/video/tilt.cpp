#include "core/video/tilt.hpp"

#include <Eigen/Dense>
#include <fmt/ranges.h>

#include "core/base/ranges.hpp"
#include "core/math/angle.hpp"
#include "core/math/least_squares.hpp"

namespace locus {
namespace {

/// Half of all hand-held cameras lean by less than about this, in radians, but some by far more.
constexpr double usualTilt = 0.1;
/// A phone's focal length in widths of its picture, and the spread of its logarithm.
constexpr double usualFocalLength = 0.9;
constexpr double focalLengthSpread = 0.3;
/// Shadows and the table's pattern change a ball's size, and its shape, by these fractions.
constexpr double discSizeError = 0.015;
constexpr double discShapeError = 0.02;
/// In radians, for a rectangle's sides.
constexpr double sideError = 0.006;
/// Spheres are most likely on a pool table, whose cloth with its cushions is this many widths long.
constexpr double poolTableRatio = 1.9;
/// In squared standard errors. A tilt is removed if it explains this much.
constexpr double clearEvidence = 4;

/// The tilt towards x and towards y in radians, and the logarithm of the focal length over the
/// usual.
using Camera = Eigen::VectorXd;

/// It keeps the middle of the picture in its place, and at its scale across the tilt.
Homography fromAbove(const Camera& camera, Vec2 size) {
  const double focalLength = usualFocalLength * std::exp(camera[2]) * greater(size.x, size.y);
  const Vec2 tilt{camera[0], camera[1]};
  const auto [x, y] = tilt == Vec2{} ? Vec2{1, 0} : unit(tilt);
  const Homography centred =
      Homography{{x, y, 0, -y, x, 0, 0, 0, 1}}.after(Homography::scaling({1, 1}, -size / 2));
  const Homography leaning{
      {1 / std::cos(length(tilt)), 0, 0, 0, 1, 0, std::tan(length(tilt)) / focalLength, 0, 1}};
  return centred.inverse().after(leaning).after(centred);
}

/// A miss in standard errors, shortened as Cauchy's distribution asks, since a few are far larger.
Vec2 tempered(Vec2 miss) {
  return unit(miss) * sqrt(3 * std::log1p(squaredLength(miss) / 2));
}

/// The median outline over each stretch of a ball's path where it is too slow to be blurred.
std::vector<SeenDisc> sharpDiscsOf(const Trace& ball) {
  std::vector<std::vector<SeenDisc>> stretches;
  for (std::size_t i = 1; i < ball.sightings.size(); ++i) {
    const SeenDisc& disc = ball.sightings[i].disc;
    if (disc.roundness <= tracking::ballRoundness ||
        !(length(disc.stretch) < tracking::ballStretch) ||
        length(disc.centre - ball.sightings[i - 1].disc.centre) > disc.radius / 10)
      continue;
    if (stretches.empty() || length(disc.centre - stretches.back()[0].centre) > 3 * disc.radius)
      stretches.emplace_back();
    stretches.back().push_back(disc);
  }
  return transformed(stretches, [](const std::vector<SeenDisc>& discs) {
    const auto median = [&](double (*of)(const SeenDisc&)) {
      return quantileOf(transformed(discs, of), 0.5);
    };
    return SeenDisc{discs[discs.size() / 2].centre,
                    median([](const SeenDisc& one) { return one.radius; }),
                    {median([](const SeenDisc& one) { return one.stretch.x; }),
                     median([](const SeenDisc& one) { return one.stretch.y; })}};
  });
}

/// A disc's size and shape as seen through `map`.
SeenDisc discFromAbove(const SeenDisc& disc, const Homography& map) {
  const Vec2 along = (heading(disc.stretch) * 0.5).direction();
  const Vec2 a = map(disc.centre + along * (1 + length(disc.stretch))) - map(disc.centre);
  const Vec2 b = map(disc.centre + perpendicular(along)) - map(disc.centre);
  const double area = abs(cross(a, b));
  return {map(disc.centre), disc.radius * sqrt(area), (turned(a, a) + turned(b, b)) / (2 * area)};
}

/// Seen from above all discs should look alike, so their differences show how well a shape is
/// known.
double scatterOfShapes(const std::vector<std::vector<SeenDisc>>& balls, const Homography& map) {
  double count = 1e-9;
  double squares = 0;
  Vec2 sum;
  for (const std::vector<SeenDisc>& discs : balls) {
    for (const SeenDisc& disc : discs) {
      const Vec2 stretch = discFromAbove(disc, map).stretch;
      ++count;
      sum += stretch;
      squares += squaredLength(stretch);
    }
  }
  return sqrt(greater(squares / count - squaredLength(sum / count), 0.0));
}

/// The length of the first side over that of the second, as seen through `map`.
double sideRatio(const std::array<Vec2, 4>& sheet, const Homography& map) {
  const auto side = [&](std::size_t i) {
    return length(map(sheet.at((i + 1) % 4)) - map(sheet.at(i)));
  };
  return (side(0) + side(2)) / (side(1) + side(3));
}

struct Evidence {
  Vec2 size;
  std::vector<std::vector<SeenDisc>> balls = {};
  std::optional<std::array<Vec2, 4>> sheet = {};
  double stretchError = discShapeError;
  double sizeError = discSizeError;
  bool areFlat = true;  ///< A disc looks narrower from a tilted camera, and a sphere does not.

  /// Seen from above, each ball keeps its size, a disc is round, and a sheet is a rectangle.
  [[nodiscard]] Eigen::VectorXd misses(const Camera& camera) const {
    const Homography map = fromAbove(camera, size);
    const Vec2 prior = tempered(Vec2{camera[0], camera[1]} / usualTilt);
    std::vector<double> all{prior.x, prior.y, tempered({camera[2] / focalLengthSpread, 0}).x};
    for (const std::vector<SeenDisc>& discs : balls) {
      const auto count = static_cast<double>(discs.size());
      Eigen::ArrayXd sizes(discs.size());
      Vec2 stretch;
      for (Eigen::Index i = 0; const SeenDisc& disc : discs) {
        // A sphere's size follows only its distance.
        const SeenDisc seen =
            areFlat
                ? discFromAbove(disc, map)
                : SeenDisc{
                      {}, disc.radius * std::cbrt(abs(map.areaScale(disc.centre))), disc.stretch};
        sizes[i++] = std::log(seen.radius);
        stretch += seen.stretch / count;
      }
      const double middle = sizes.mean();
      for (const double one : sizes)
        all.push_back(tempered({(one - middle) / sizeError, 0}).x / sqrt(greater(count / 3, 1.0)));
      append(all, {stretch.x / stretchError, stretch.y / stretchError});
    }
    for (std::size_t i = 0; sheet && i < 4; ++i) {
      const Vec2 corner = map(sheet->at(i));
      all.push_back(dot(unit(map(sheet->at((i + 1) % 4)) - corner),
                        unit(map(sheet->at((i + 3) % 4)) - corner)) /
                    sideError);
    }
    if (sheet && !areFlat)
      all.push_back(tempered({(abs(std::log(sideRatio(*sheet, map))) - std::log(poolTableRatio)) /
                                  discShapeError,
                              0})
                        .x);
    return Eigen::Map<Eigen::VectorXd>(all.data(), std::ssize(all));
  }

  /// A disc's shape is the same for opposite tilts, so the search starts from each side. It also
  /// starts from the low view of a player, since a long table may then look wide.
  [[nodiscard]] std::pair<double, Camera> bestCamera() const {
    std::pair<double, Camera> best{infinity, Camera::Zero(3)};
    for (const Vec2 start : {Vec2{0.2, 0}, {-0.2, 0}, {0, 0.2}, {0, -0.2}, {0, 1.1}}) {
      const Camera found = LeastSquares{[&](const Camera& camera) {
                             return misses(camera);
                           }}.minimumFrom(Eigen::Vector3d(start.x, start.y, 0));
      if (const double cost = misses(found).squaredNorm(); cost < best.first) best = {cost, found};
    }
    return best;
  }
};

std::optional<SeenRectangle> paperOf(const std::array<Vec2, 4>& sheet, const Homography& map) {
  const auto missOf = [&](Vec2 size) {
    return abs(std::log(sideRatio(sheet, map) * size.y / size.x));
  };
  // A tilt can make the long side look the shorter.
  const Vec2 nearest = std::ranges::min(
      std::array<Vec2, 4>{
          a4Sheet, letterSheet, {a4Sheet.y, a4Sheet.x}, {letterSheet.y, letterSheet.x}},
      {}, missOf);
  if (!(missOf(nearest) < 2 * discShapeError)) return std::nullopt;
  return SeenRectangle{sheet, nearest};
}

}  // namespace

CameraView fitCamera(const Footage& footage, std::span<const Trace* const> balls,
                     const std::optional<std::array<Vec2, 4>>& sheet) {
  Evidence evidence{.size = footage.size,
                    .sheet = sheet && isConvex(*sheet) ? sheet : std::nullopt};
  for (const Trace* ball : balls) {
    if (std::vector<SeenDisc> discs = sharpDiscsOf(*ball); !discs.empty())
      evidence.balls.push_back(std::move(discs));
  }
  const double scatter =
      scatterOfShapes(evidence.balls, fromAbove(evidence.bestCamera().second, footage.size));
  evidence.stretchError = std::hypot(discShapeError, 2 * scatter);
  // What misshapes an outline changes its size too.
  evidence.sizeError = std::hypot(discSizeError, scatter / 2);
  Evidence ofSpheres = evidence;
  ofSpheres.areFlat = false;
  auto [cost, camera] = evidence.bestCamera();
  if (const auto other = ofSpheres.bestCamera(); other.first + clearEvidence < cost) {
    std::tie(cost, camera) = other;
    evidence = ofSpheres;
  }
  CameraView view;
  if (evidence.sheet) view.paper = paperOf(*evidence.sheet, fromAbove(camera, footage.size));
  const Eigen::VectorXd misses = evidence.misses(camera);
  if (evidence.misses(Camera::Zero(3)).squaredNorm() > cost + clearEvidence) {
    view.tiltDegrees = camera.head(2).norm() / oneDegree;
    view.fromAbove = fromAbove(camera, footage.size);
  }
  constexpr double step = 1e-6;
  Eigen::MatrixXd slopes(misses.size(), 3);
  for (Eigen::Index i = 0; i < 3; ++i)
    slopes.col(i) = (evidence.misses(camera + Camera::Unit(3, i) * step) - misses) / step;
  const Eigen::MatrixXd errors = Eigen::MatrixXd(slopes.transpose() * slopes)
                                     .llt()
                                     .matrixU()
                                     .solve(Eigen::MatrixXd::Identity(3, 3));
  // A tilt's effect is not linear, so each error is taken both ways.
  for (Eigen::Index i = 0; i < 3; ++i) {
    for (const double share : {-sqrt(0.5), sqrt(0.5)})
      view.errors.push_back(
          view.fromAbove.inverse().after(fromAbove(camera + errors.col(i) * share, footage.size)));
  }
  return view;
}

std::string cornersText(const std::array<Vec2, 4>& corners) {
  std::vector<long> numbers;
  for (const Vec2 corner : corners) append(numbers, {std::lround(corner.x), std::lround(corner.y)});
  return fmt::format("{}", fmt::join(numbers, ","));
}

}  // namespace locus
