#include "core/video/outline.hpp"

#include <array>

#include <Eigen/Cholesky>
#include <Eigen/Core>

#include "core/math/angle.hpp"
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
  Probe(const AlignedFrame& frame, const Image& background, Shadows shadows)
      : frame_(&frame), background_(&background), shadows_(shadows) {}

  [[nodiscard]] double contrastAt(Vec2 place) const {
    return contrastOf(frame_->colourAt(place), colourAt(*background_, place), shadows_);
  }

  /// Where a step from `level` down to nothing best fits the contrast along a ray.
  [[nodiscard]] double edgeAlong(const SeenDisc& disc, Vec2 direction, double level) const {
    const double step = greater(0.6, disc.radius / 16);
    double sum = 0;
    double best = 0;
    double edge = 0;
    double last = 0;
    for (int steps = 0; steps * step < 2.4 * disc.radius; ++steps) {
      const double out = 0.4 * disc.radius + steps * step;

      const Vec2 place = disc.centre + direction * out;
      if (!frame_->shows(place)) return sum < best - 1 ? edge : 0;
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
  Shadows shadows_;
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

Vec2 directionOf(std::size_t chord) {
  return Angle::fromDegrees(180.0 * static_cast<double>(chord) / chords).direction();
}

/// The change of colour across a circle where it is weaker, so that a straight edge counts little.
double edgeStrength(const SeenDisc& disc, const AlignedFrame& frame, double width) {
  std::vector<double> changes;
  for (std::size_t i = 0; i < 2 * chords; ++i) {
    const Vec2 out = directionOf(i);
    changes.push_back((frame.colourAt(disc.centre + out * (disc.radius + width)) -
                       frame.colourAt(disc.centre + out * (disc.radius - width)))
                          .size());
  }
  // Of two that are alike, the larger is the ball and the smaller a pattern on it.
  return (quantileOf(changes, 0.2) + quantileOf(changes, 0.5)) * sqrt(sqrt(disc.radius));
}

}  // namespace

std::optional<SeenDisc> fitOutline(const SeenDisc& guess, const AlignedFrame& frame,
                                   const Image& background, Shadows shadows) {
  const Probe probe(frame, background, shadows);
  SeenDisc disc = guess;
  Chords outline;
  double error = 0;
  for (int step = 0; step < 6; ++step) {
    std::vector<double> contrasts;
    forInside(disc, [&](Vec2 place) { contrasts.push_back(probe.contrastAt(place)); });
    const double level =
        greater(2 * tracking::edgeLevel * quantileOf(contrasts, tracking::faintShare),
                1.5 * tracking::leastContrast);
    std::vector<double> halves;
    for (std::size_t i = 0; i < chords; ++i) {
      const Vec2 direction = directionOf(i);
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
  return disc;
}

SeenDisc discUnder(Vec2 place, const AlignedFrame& frame) {
  SeenDisc best{place, tracking::leastRadius};
  double most = 0;
  const auto tryAround = [&](Vec2 centre, double radius, double step) {
    constexpr int steps = 6;
    for (int y = -steps; y <= steps; ++y) {
      for (int x = -steps; x <= steps; ++x) {
        const SeenDisc disc{centre + Vec2{1.0 * x, 1.0 * y} * step, radius};
        const double here = edgeStrength(disc, frame, 0.5 + step);
        if (here > most) best = disc;
        most = greater(most, here);
      }
    }
  };
  const double largest = std::min(frame.whole->width, frame.whole->height) / 6.0;
  for (int size = 0; size < 10 * std::log(largest / tracking::leastRadius); ++size) {
    const double radius = tracking::leastRadius * std::exp(size / 10.0);
    tryAround(place, radius, radius / 8);
  }
  most = 0;
  for (const SeenDisc rough = best; const double factor : {0.91, 0.94, 0.97, 1.0, 1.03, 1.06, 1.09})
    tryAround(rough.centre, rough.radius * factor, rough.radius / 40);
  return best;
}

}  // namespace locus
