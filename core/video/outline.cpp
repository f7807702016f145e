#include "core/video/outline.hpp"

#include <array>
#include <numbers>

#include <Eigen/Cholesky>
#include <Eigen/Core>

#include "core/math/quantile.hpp"

namespace locus {
namespace {

/// The outline is sought on this many lines through the centre.
constexpr std::size_t chords = 20;

/// The distances from the centre to the outline, along a direction and against it. A distance is 0
/// where the outline was not found, as where the disc touches a finger or the edge of the picture.
struct Chord {
  Vec2 direction;
  double ahead = 0;
  double behind = 0;

  [[nodiscard]] bool isWhole() const { return ahead > 0 && behind > 0; }
  [[nodiscard]] double half() const { return (ahead + behind) / 2; }
  [[nodiscard]] Eigen::Vector3d harmonics() const {
    const Vec2 twice = turned(direction, direction);
    return {1, twice.x, twice.y};
  }
};

using Chords = std::array<Chord, chords>;

class Probe {
public:
  Probe(const AlignedFrame& frame, const Image& background)
      : frame_(&frame), background_(&background) {}

  [[nodiscard]] Rgb seenAt(Vec2 place) const {
    return colourAt(*frame_->whole, frame_->pose(place)) * frame_->gain;
  }
  [[nodiscard]] double contrastAt(Vec2 place) const {
    return contrastOf(seenAt(place), colourAt(*background_, place));
  }

  /// Where a step from `level` down to nothing best fits the contrast along a ray.
  [[nodiscard]] double edgeAlong(const SeenDisc& disc, Vec2 direction, double level) const {
    const double step = greater(0.6, disc.radius / 16);
    const Rect visible = boundsOf(*background_);
    double sum = 0;
    double best = 0;
    double edge = 0;
    double last = 0;
    for (int steps = 0; steps * step < 2.4 * disc.radius; ++steps) {
      const double out = 0.4 * disc.radius + steps * step;

      const Vec2 place = disc.centre + direction * out;
      if (!visible.contains(place) || !visible.contains(frame_->pose(place)))
        return sum < best - 1 ? edge : 0;
      const double excess = lesser(contrastAt(place) / level, 1.0) - 0.5;
      if (sum >= best && last > 0 && excess <= 0) edge = out - step * excess / (excess - last);
      sum += excess;
      best = greater(best, sum);
      last = excess;
      // So much table has been passed that what follows is something else.
      if (edge > 0 && (best - sum) * step > 0.12 * disc.radius && out > 1.1 * disc.radius)
        return edge;
    }
    return 0;
  }

private:
  const AlignedFrame* frame_;
  const Image* background_;
};

/// Points spread evenly over the inner part of a disc, by the golden angle.
void forInside(const SeenDisc& disc, const auto& visit) {
  constexpr int count = 32;
  const Vec2 golden{-0.7374, 0.6755};
  Vec2 direction{1, 0};
  for (int i = 0; i < count; ++i) {
    visit(disc.centre + direction * (0.8 * disc.radius * sqrt((i + 0.5) / count)));
    direction = turned(direction, golden);
  }
}

double cauchyWeight(double miss, double scale) {
  return 1 / square(1 + square(miss / scale));
}

/// The shift that makes the two halves of each chord equal. Half a chord counts a little, as part
/// of a circle.
Vec2 shiftToCentre(const Chords& outline, double radius, double error) {
  Vec2 shift;
  for (const double scale : {8 * error, 4 * error, 2 * error, 2 * error}) {
    Eigen::Matrix2d normal = Eigen::Matrix2d::Identity() * 1e-3;
    Eigen::Vector2d sums = Eigen::Vector2d::Zero();
    for (const Chord& chord : outline) {
      if (chord.ahead + chord.behind == 0) continue;
      const double off = chord.isWhole()   ? (chord.ahead - chord.behind) / 2
                         : chord.ahead > 0 ? chord.ahead - radius
                                           : radius - chord.behind;
      const double weight =
          (chord.isWhole() ? 1 : 0.1) * cauchyWeight(off - dot(shift, chord.direction), scale);
      const Eigen::Vector2d row(chord.direction.x, chord.direction.y);
      normal += weight * row * row.transpose();
      sums += weight * off * row;
    }
    const Eigen::Vector2d found = normal.ldlt().solve(sums);
    shift = {found.x(), found.y()};
  }
  return shift;
}

/// In an ellipse, the inverse square of the half chord is a constant plus a harmonic of twice the
/// direction.
void fitEllipse(const Chords& outline, double error, SeenDisc& disc) {
  Eigen::Vector3d terms(1 / square(disc.radius), 0, 0);
  const auto expected = [&](const Chord& chord) {
    return 1 / sqrt(greater(terms.dot(chord.harmonics()), 1e-9));
  };
  const auto missOf = [&](const Chord& chord) {
    return greater(abs(chord.ahead - expected(chord)), abs(chord.behind - expected(chord)));
  };
  for (const double scale : {4 * error, 2 * error, 2 * error}) {
    Eigen::Matrix3d normal = Eigen::Vector3d(1e-6, 0.02, 0.02).asDiagonal();
    Eigen::Vector3d sums = Eigen::Vector3d::Zero();
    for (const Chord& chord : outline) {
      if (!chord.isWhole()) continue;
      const double weight = cauchyWeight(missOf(chord), scale);
      normal += weight * chord.harmonics() * chord.harmonics().transpose();
      sums += weight * chord.harmonics() / square(chord.half());
    }
    terms = normal.ldlt().solve(sums);
  }
  const Vec2 harmonic{terms(1), terms(2)};
  disc.radius = 1 / sqrt(terms(0) + length(harmonic));
  const double longest = 1 / sqrt(greater(terms(0) - length(harmonic), 1e-9));
  disc.stretch = unit(-harmonic) * (longest / disc.radius - 1);
  disc.roundness = 0;
  for (const Chord& chord : outline) {
    for (const double edge : {chord.ahead, chord.behind})
      disc.roundness += abs(edge - expected(chord)) < 1.5 * error ? 0.5 / chords : 0;
  }
}

}  // namespace

std::optional<SeenDisc> fitOutline(const SeenDisc& guess, const AlignedFrame& frame,
                                   const Image& background, double threshold) {
  const Probe probe(frame, background);
  SeenDisc disc = guess;
  Chords outline;
  double error = 0;
  for (int step = 0; step < 6; ++step) {
    std::vector<double> contrasts;
    forInside(disc, [&](Vec2 place) { contrasts.push_back(probe.contrastAt(place)); });
    const double level = greater(
        2 * tracking::edgeLevel * quantileOf(contrasts, tracking::faintShare), 1.5 * threshold);
    std::vector<double> halves;
    for (std::size_t i = 0; i < chords; ++i) {
      const double angle = std::numbers::pi * static_cast<double>(i) / chords;
      const Vec2 direction{std::cos(angle), std::sin(angle)};
      outline.at(i) = {direction, probe.edgeAlong(disc, direction, level),
                       probe.edgeAlong(disc, -direction, level)};
      if (outline.at(i).isWhole()) halves.push_back(outline.at(i).half());
    }
    if (static_cast<double>(halves.size()) < tracking::leastRoundness * chords) return std::nullopt;
    const double growth = quantileOf(halves, 0.5) - disc.radius;
    disc.radius += growth;
    error = tracking::outlineError * disc.radius + 0.25;
    const Vec2 shift = shiftToCentre(outline, disc.radius, error);
    disc.centre += shift;
    if (length(shift) + abs(growth) / 4 < 0.1 * error) break;
  }
  fitEllipse(outline, error, disc);
  if (!(disc.radius >= tracking::leastRadius) || disc.roundness < tracking::leastRoundness)
    return std::nullopt;
  float count = 0;
  forInside(disc, [&](Vec2 place) {
    disc.colour = mixed(disc.colour, probe.seenAt(place), 1 / ++count);
  });
  return disc;
}

}  // namespace locus
