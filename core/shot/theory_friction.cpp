#include <cstdint>

#include "core/base/language.hpp"
#include "core/shot/theory.hpp"
#include "core/shot/theory_ode.hpp"

namespace locus::theory {

namespace {

// The units are those of theory_damped.cpp. `Across` is the relative velocity across the line of
// centres, `Rim` is a ball's radius times its spin, and the impulses are along the axes of first
// touch.
enum Variable : std::uint8_t {
  Overlap,
  Approach,
  Across,
  Turn,
  StrikerRim,
  TargetRim,
  Shear,
  ImpulseAlong,
  ImpulseAcross,
  Count
};
using State = std::array<double, Count>;

struct Contact {
  double depth = 0;  ///< The unit of overlap, in reaches.
  double exponent = 1;
  double damping = 0;
  double friction = 0;
  double inertia = 0;
  std::array<double, 2> radius{};  ///< In reaches.
  std::array<double, 2> share{};   ///< The reduced mass over each mass.
  double sliding = 0;  ///< The sign of the shear force while it is at its limit, and otherwise 0.

  [[nodiscard]] double half() const { return (exponent + 1) / 2; }
  [[nodiscard]] static double power(double overlap, double to) {
    return to == 0 ? 1 : overlap > 0 ? std::pow(overlap, to) : 0;
  }
  [[nodiscard]] double distance(const State& s) const { return 1 - depth * s[Overlap]; }
  [[nodiscard]] double arm(const State& s, std::size_t ball) const {
    return 1 - depth * s[Overlap] / (2 * radius.at(ball));
  }
  [[nodiscard]] double slip(const State& s) const {
    return s[Across] + arm(s, 0) * s[StrikerRim] + arm(s, 1) * s[TargetRim];
  }

  /// The normal force is overlap^(half - 1) times this.
  [[nodiscard]] double pushing(const State& s) const {
    return half() * std::copysign(std::pow(std::abs(s[Overlap]), half()), s[Overlap]) +
           damping * s[Approach];
  }
  [[nodiscard]] double force(const State& s) const {
    return power(s[Overlap], half() - 1) * pushing(s);
  }
  [[nodiscard]] double shear(const State& s) const {
    return sliding == 0 ? s[Shear] : sliding * friction * force(s);
  }
  [[nodiscard]] double rateOfApproach(const State& s) const {
    return -force(s) - depth * square(s[Across]) / distance(s);
  }

  [[nodiscard]] double rateOfShearIfStuck(const State& s) const {
    const double loading =
        inertia / (1 + inertia) * half() * exponent * power(s[Overlap], exponent - 1) * slip(s);
    const bool softens = exponent != 1 && s[Approach] < 0 && s[Overlap] > 0;
    return loading + (softens ? shear(s) * (exponent - 1) * s[Approach] / s[Overlap] : 0);
  }

  /// Positive while the contact keeps sticking, or keeps sliding.
  [[nodiscard]] double gripHolds(const State& s) const {
    if (sliding == 0) return friction * force(s) - std::abs(s[Shear]);
    const double widening =
        exponent == 1 ? 0 : (half() - 1) * power(s[Overlap], half() - 2) * square(s[Approach]);
    const double rateOfForce =
        half() * exponent * power(s[Overlap], exponent - 1) * s[Approach] +
        damping * (power(s[Overlap], half() - 1) * rateOfApproach(s) + widening);
    return sliding * rateOfShearIfStuck(s) - friction * rateOfForce;
  }

  void operator()(const State& s, State& rate, double /*time*/) const {
    const double turning = depth * s[Across] / distance(s);
    rate[Overlap] = s[Approach];
    rate[Approach] = rateOfApproach(s);
    rate[Across] = turning * s[Approach] - shear(s);
    rate[Turn] = turning;
    rate[StrikerRim] = -shear(s) * arm(s, 0) * share[0] / inertia;
    rate[TargetRim] = -shear(s) * arm(s, 1) * share[1] / inertia;
    rate[Shear] = sliding == 0 ? rateOfShearIfStuck(s) : 0;
    rate[ImpulseAlong] = force(s) * std::cos(s[Turn]) + shear(s) * std::sin(s[Turn]);
    rate[ImpulseAcross] = force(s) * std::sin(s[Turn]) - shear(s) * std::cos(s[Turn]);
  }
};

void integrateContact(Contact contact, State& state, double tolerance) {
  const double approach = state[Approach];
  const double duration =
      std::min(std::pow(approach, 1 / contact.half() - 1), approach / contact.depth);
  // Steps are short, so that a brief slide is not stepped over, and shorter near a singular edge.
  const double fraction = std::pow(tolerance, 0.17);
  const auto longestStep = [&](const State& s) {
    const double toEdge =
        contact.exponent == 1 ? duration : 0.3 * s[Overlap] / std::abs(s[Approach]);
    return std::clamp(toEdge, std::pow(tolerance, 0.8) * duration, fraction * duration);
  };
  constexpr int mostChanges =
      1000;  // Rounding can repeat a change a few times before time moves on.
  bool unloading = false;
  for (int change = 0; change < mostChanges; ++change) {
    const auto goesOn = [&](const State& s) {
      return unloading ? contact.pushing(s) : s[Approach];
    };
    integrateUntil(
        contact, state, [&](const State& s) { return std::min(goesOn(s), contact.gripHolds(s)); },
        longestStep, tolerance, std::min(approach, 1.0) * std::min(duration, 1.0));
    state[Shear] = contact.shear(state);
    if (goesOn(state) > 0) {
      contact.sliding = contact.sliding == 0 ? std::copysign(1, state[Shear]) : 0;
    } else if (std::exchange(unloading, true)) {
      return;
    }
  }
  fail("the theory for this contact could not be integrated; try a larger --stiffness");
}

}  // namespace

Prediction softWithFriction(const SpinningHit& hit, const Potential& potential, double tolerance) {
  const double ratio = hit.hit.massRatio;
  const double reach = hit.hit.reach;
  Contact contact{potential.headOnOverlap() / reach,
                  potential.exponent,
                  (potential.exponent + 1) * dampingRatio(hit.restitution),
                  hit.friction,
                  hit.inertia,
                  {hit.radius[0] / reach, hit.radius[1] / reach},
                  {1 / (1 + ratio), ratio / (1 + ratio)}};
  const double cut = std::copysign(cutAngle(hit.hit), hit.hit.offset);
  const State start{0,
                    std::cos(cut),
                    std::sin(cut),
                    0,
                    hit.radius[0] * hit.spin[0] / hit.speed,
                    hit.radius[1] * hit.spin[1] / hit.speed,
                    0,
                    0,
                    0};
  if (contact.damping == 0 && hit.inertia / (1 + hit.inertia) * std::abs(contact.slip(start)) >
                                  hit.friction * start[Approach])
    contact.sliding = std::copysign(1, contact.slip(start));
  State end = start;
  integrateContact(contact, end, tolerance);

  const Vec2 normal{std::cos(cut), -std::sin(cut)};
  const Vec2 onTarget = normal * end[ImpulseAlong] - perpendicular(normal) * end[ImpulseAcross];
  const Vec2 striker = Vec2{1, 0} - onTarget * contact.share[0];
  const Vec2 target = onTarget * contact.share[1];
  const auto rotation = [&](const State& s) {
    return hit.inertia * (square(s[StrikerRim]) + square(s[TargetRim]) / ratio);
  };
  const double energy = (squaredLength(striker) + squaredLength(target) / ratio + rotation(end)) /
                        (1 + rotation(start));
  return {heading(striker), heading(target), energy - 1, striker - target};
}

}  // namespace locus::theory
