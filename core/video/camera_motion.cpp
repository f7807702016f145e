#include "core/video/camera_motion.hpp"

#include <Eigen/Cholesky>
#include <Eigen/Core>

#include "core/math/quantile.hpp"
#include "core/video/tuning.hpp"

namespace locus {
namespace {

/// A grid of 24 by 24 is enough for any median over a picture.
void forSamples(const Image& image, const auto& visit) {
  constexpr int across = 24;
  for (int i = 0; i < across * across; ++i)
    visit((2 * (i % across) + 1) * image.width / (2 * across),
          (2 * (i / across) + 1) * image.height / (2 * across));
}

double typicalSize(std::vector<double> values) {
  for (double& value : values) value = abs(value);
  return quantileOf(std::move(values), 0.5);
}

}  // namespace

CameraMotion::CameraMotion(const Image& key)
    : fine_(featuresOf(key)), coarse_(featuresOf(halved(halved(key)))) {}

/// One from each cell of a grid, so that no single thing can outvote the table.
std::vector<CameraMotion::Feature> CameraMotion::featuresOf(const Image& image) {
  constexpr double cells = 1000;
  const double side = std::ceil(sqrt(image.width * image.height / cells));
  const Rect inner = boundsOf(image).grown(-2);
  const auto level = [&](int x, int y) { return pixelAt(image, x, y).brightness(); };
  std::vector<Feature> features;
  for (int row = 0; (row + 1) * side <= inner.height(); ++row) {
    for (int column = 0; (column + 1) * side <= inner.width(); ++column) {
      const Vec2 corner = inner.min + Vec2{column * side, row * side};

      Feature best;
      forPixels(image, {corner, corner + Vec2{side, side}}, [&](int x, int y, Vec2 place) {
        const Vec2 slope{(level(x + 1, y) - level(x - 1, y)) / 2,
                         (level(x, y + 1) - level(x, y - 1)) / 2};
        if (squaredLength(slope) >= squaredLength(best.slope)) best = {place, slope, level(x, y)};
      });
      features.push_back(best);
    }
  }
  return features;
}

std::vector<double> CameraMotion::missesOf(const std::vector<Feature>& features, const Image& frame,
                                           const Homography& pose) {
  std::vector<double> misses;
  std::vector<double> gains;
  for (const Feature& feature : features) {
    misses.push_back(colourAt(frame, pose(feature.place)).brightness());
    gains.push_back((feature.brightness + 1) / (misses.back() + 1));
  }
  const double gain = quantileOf(gains, 0.5);
  for (std::size_t i = 0; i < features.size(); ++i)
    misses[i] = gain * misses[i] - features[i].brightness;
  return misses;
}

/// Gauss-Newton steps for an affine map, with Cauchy's weights.
Homography CameraMotion::improved(const std::vector<Feature>& features, const Image& frame,
                                  Homography pose) {
  using Six = Eigen::Matrix<double, 6, 1>;
  const Vec2 middle = boundsOf(frame).centre();
  const double size = length(middle);
  for (int step = 0; step < 8; ++step) {
    const std::vector<double> misses = missesOf(features, frame, pose);
    const double noise = 1 + 1.5 * typicalSize(misses);
    Eigen::Matrix<double, 6, 6> normal = Six::Ones().asDiagonal();
    Six sums = Six::Zero();
    for (std::size_t i = 0; i < features.size(); ++i) {
      const auto [x, y] = (features[i].place - middle) / size;
      const Vec2 slope = features[i].slope;
      const Six row(slope.x * x, slope.x * y, slope.x, slope.y * x, slope.y * y, slope.y);
      const double weight = 1 / (square(noise) + square(misses[i]) + squaredLength(slope) / 16);
      normal += weight * row * row.transpose();
      sums -= weight * misses[i] * row;
    }
    const Six d = normal.ldlt().solve(sums);
    const Vec2 shift =
        Vec2{d(2), d(5)} -
        Vec2{d(0) * middle.x + d(1) * middle.y, d(3) * middle.x + d(4) * middle.y} / size;
    pose = pose.after(
        {{1 + d(0) / size, d(1) / size, shift.x, d(3) / size, 1 + d(4) / size, shift.y, 0, 0, 1}});
    if (d.norm() < 0.02) break;  // In pixels.
  }
  return pose;
}

CameraMotion::Alignment CameraMotion::align(const Image& frame) {
  const Homography rough = improved(coarse_, halved(halved(frame)), halved(halved(pose_)));
  pose_ =
      improved(fine_, frame,
               Homography::scaling({4, 4}).after(rough).after(Homography::scaling({0.25, 0.25})));
  const std::vector<double> followed = missesOf(fine_, frame, pose_);
  const std::vector<double> atRest = missesOf(fine_, frame, {});
  const double noise = 2 + 3 * typicalSize(followed);
  double mended = 0;
  for (std::size_t i = 0; i < fine_.size(); ++i) {
    const double gained = abs(atRest[i]) - abs(followed[i]);
    if (abs(gained) > noise && lesser(abs(atRest[i]), abs(followed[i])) < noise)
      mended += std::copysign(1, gained);
  }
  return {pose_, mended > tracking::movedShare * static_cast<double>(fine_.size())};
}

Rgb gainOf(const Image& frame, const Homography& pose, const Image& reference) {
  Rgb gain;
  for (const auto colour : {&Rgb::red, &Rgb::green, &Rgb::blue}) {
    std::vector<double> ratios;
    forSamples(reference, [&](int x, int y) {
      ratios.push_back((pixelAt(reference, x, y).*colour + 1) /
                       (colourAt(frame, pose({x + 0.5, y + 0.5})).*colour + 1));
    });
    gain.*colour = static_cast<float>(quantileOf(ratios, 0.5));
  }
  return gain;
}

double typicalChange(const Image& a, const Image& b) {
  std::vector<double> changes;
  forSamples(
      a, [&](int x, int y) { changes.push_back((pixelAt(a, x, y) - pixelAt(b, x, y)).size()); });
  return quantileOf(changes, 0.5);
}

}  // namespace locus
