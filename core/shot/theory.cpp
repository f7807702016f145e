#include "core/shot/theory.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>

#include <boost/math/quadrature/gauss_kronrod.hpp>
#include <boost/math/tools/toms748_solve.hpp>

namespace locus::theory {

// This form stays accurate for a graze.
double cutAngle(const Hit& hit) {
  const double b = std::abs(hit.offset);
  return std::atan2(b, std::sqrt((hit.reach - b) * (hit.reach + b)));
}

Prediction afterImpulse(const Hit& hit, double cut, double restitution) {
  // The striker loses (1 + e) / (1 + ratio) of its velocity along the impulse. Scaled by
  // (1 + ratio), and arranged so that nothing cancels when it almost stops:
  const double sine = std::sin(cut);
  const double cosine = std::cos(cut);
  const double forward = (hit.massRatio - restitution) + (1 + restitution) * sine * sine;
  const double sideways = (1 + restitution) * sine * cosine;
  const double side = hit.offset < 0 ? -1 : 1;
  return {Angle::fromRadians(side * std::atan2(sideways, forward)),
          Angle::fromRadians(-side * cut),
          -(1 - restitution * restitution) * cosine * cosine / (1 + hit.massRatio),
          {1 - (1 + restitution) * cosine * cosine, side * sideways}};
}

namespace {

/// How far the line of centres turns between first touch and closest approach: the integral of
/// (b / r^2) / sqrt(f) dr, where f = 1 - b^2 / r^2 - U / E. Lengths are in reaches.
double turnOfCentres(const Hit& hit, const Potential& potential) {
  const double b = std::abs(hit.offset) / hit.reach;
  const double graze = (hit.reach - std::abs(hit.offset)) / hit.reach;  // 1 - b
  const double power = potential.exponent + 1;
  const double headOn = potential.headOnOverlap() / hit.reach;

  // f r^2 against the overlap, over a bracket scaled to [0, 1].
  const double bound = std::min(graze, headOn);
  const auto radial = [&](double fraction) {
    const double overlap = fraction * bound;
    const double r = 1 - overlap;
    return (graze - overlap) * (r + b) - r * r * std::pow(overlap / headOn, power);
  };
  double deepest = bound;
  if (radial(1) < 0) {
    std::uintmax_t iterations = 200;
    const auto [low, high] = boost::math::tools::toms748_solve(
        radial, 0.0, 1.0, boost::math::tools::eps_tolerance<double>(), iterations);
    deepest = bound * (low + high) / 2;
  }
  const double closest = 1 - deepest;
  const double stored = std::pow(deepest / headOn, power);

  // r = closest + deepest sin^2(phi) removes the singularity at each end. f is written as its rise
  // from zero at the closest approach, where the plain form would cancel.
  const auto integrand = [&](double phi) {
    const double sine = std::sin(phi);
    const double rise = deepest * sine * sine;
    const double r = closest + rise;
    const double f = b * b * rise * (r + closest) / (r * r * closest * closest) -
                     stored * std::expm1(power * std::log1p(-sine * sine));
    return b / (r * r) * 2 * deepest * sine * std::cos(phi) / std::sqrt(f);
  };
  return boost::math::quadrature::gauss_kronrod<double, 31>::integrate(
      integrand, 0, std::numbers::pi / 2, 12, 1e-12);
}

}  // namespace

Prediction rigid(const Hit& hit, double restitution) {
  return afterImpulse(hit, cutAngle(hit), restitution);
}

Prediction elastic(const Hit& hit, const Potential& potential) {
  // The orbit is symmetric about the closest approach, so the net impulse acts along the line of
  // centres at that moment.
  return afterImpulse(hit, cutAngle(hit) + turnOfCentres(hit, potential), 1);
}

// The impulse acts along the line of centres at the closest approach, as for any elastic hit.
Prediction atDistance(const Hit& hit, int power, double strength) {
  const double b = std::abs(hit.offset);
  if (power == 1)
    return afterImpulse(hit, std::atan(2 * b / strength), 1);  // Rutherford's formula.
  // The integral of b du / sqrt(f) for u = 1 / r, with f = 1 - b^2 u^2 - strength u^power, up to
  // the root of f.
  const double range = std::pow(strength, 1.0 / power);
  const double scale = std::max(b, range);
  const double across = b / scale;
  const double stored = std::pow(range / scale, power);
  std::uintmax_t iterations = 200;
  const double root =
      boost::math::tools::toms748_solve(
          [&](double u) { return 1 - across * across * u * u - stored * std::pow(u, power); }, 0.5,
          1.0, boost::math::tools::eps_tolerance<double>(), iterations)
          .first;
  // f has the factor root - u, and u = root (1 - t^2) removes it.
  const auto integrand = [&](double t) {
    const double u = root * (1 - t * t);
    double rest = across * across * (root + u);
    for (int i = 0; i < power; ++i) rest += stored * std::pow(root, i) * std::pow(u, power - 1 - i);
    return 2 * across * std::sqrt(root / rest);
  };
  return afterImpulse(
      hit,
      boost::math::quadrature::gauss_kronrod<double, 31>::integrate(integrand, 0, 1, 12, 1e-13), 1);
}

// In the centre-of-momentum frame the hit only turns the momenta. Lorentz's transformation brings
// that to the lab.
Prediction relativistic(const Hit& hit, double gamma) {
  const double ratio = hit.massRatio;
  const double ofCentre = gammaOfCentre(ratio, gamma);
  const double tangent =
      1 / (ofCentre * std::tan(cutAngle(hit)));  // Of half the angle by which they turn.
  const double excess = (ratio - 1) * (ratio + 1) /
                        (1 + ratio * gamma);  // The frame's speed over the striker's in it, less 1.
  const double side = hit.offset < 0 ? -1 : 1;
  Prediction prediction = rigid(hit, 1);
  prediction.striker = Angle::fromRadians(
      side * std::atan2(2 * tangent, ofCentre * (2 + excess * (1 + tangent * tangent))));
  return prediction;
}

// The striker's mass is the unit.
Prediction sticking(const SpinningHit& hit) {
  const std::array mass{1.0, 1 / hit.hit.massRatio};
  const double total = mass[0] + mass[1];
  const Vec2 apart{-hit.hit.reach * std::cos(cutAngle(hit.hit)), hit.hit.offset};
  const std::array arm{apart * (mass[1] / total), apart * (-mass[0] / total)};
  double angularMomentum = cross(arm[0], Vec2{hit.speed, 0});
  double inertia = 0;
  double before = square(hit.speed);
  for (std::size_t i = 0; i < mass.size(); ++i) {
    const double own = hit.inertia * mass.at(i) * square(hit.radius.at(i));
    angularMomentum += own * hit.spin.at(i);
    inertia += own + mass.at(i) * squaredLength(arm.at(i));
    before += own * square(hit.spin.at(i));
  }
  const double rate = angularMomentum / inertia;
  const Vec2 centre{hit.speed / total, 0};
  return {heading(centre + perpendicular(arm[0]) * rate),
          heading(centre + perpendicular(arm[1]) * rate),
          (total * squaredLength(centre) + inertia * square(rate)) / before - 1,
          perpendicular(apart) * (rate / hit.speed)};
}

Prediction boosted(Prediction atRest, double massRatio, Vec2 strikerVelocity, Vec2 targetVelocity) {
  const Vec2 closing = strikerVelocity - targetVelocity;
  const Vec2 centre = (strikerVelocity * massRatio + targetVelocity) / (1 + massRatio);
  atRest.relativeVelocity = turned(atRest.relativeVelocity, unit(closing));
  const Vec2 share = atRest.relativeVelocity * (length(closing) / (1 + massRatio));
  atRest.striker = heading(centre + share);
  atRest.target = heading(centre - share * massRatio);
  return atRest;
}

}  // namespace locus::theory
