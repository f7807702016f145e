#pragma once

#include <numbers>

#include "core/math/vec2.hpp"
#include "core/physics/integrator.hpp"

namespace locus {

// Two points under a potential energy of `sign` / distance^power times the energy at infinity. The
// speed there is 1, and a repulsion stops a head-on shot at distance 1.
//
// Time is stretched by the square of the distance (Sundman's transformation). The inverse distance
// then obeys Binet's equation, and runs from 0 back to 0 in a finite time, so the whole orbit is
// integrated from infinity to infinity.

struct OrbitState {
  double nearness = 0;  ///< The inverse of the distance.
  double closing = 0;   ///< The speed of approach, which is the rate at which the nearness grows.
  Vec2 outward;         ///< Along the line of centres.
  Vec2 kick;  ///< The change of velocity so far, which keeps its precision however small it is.

  [[nodiscard]] OrbitState plus(const OrbitState& other, double weight) const {
    return {nearness + other.nearness * weight, closing + other.closing * weight,
            outward + other.outward * weight, kick + other.kick * weight};
  }
};

/// The orbit as a system for the integrators. It comes in from -x, at `offset` along y.
struct Orbit {
  int power = 1;
  double sign = 1;
  double offset = 0;
  OrbitState state{0, 1, {-1, 0}, {}};
  OrbitState rate = rateOf(state);

  [[nodiscard]] OrbitState rateOf(const OrbitState& at) const {
    double push = sign * power / 2;
    for (int i = 1; i < power; ++i) push *= at.nearness;
    return {at.closing, -square(offset) * at.nearness - push, perpendicular(at.outward) * -offset,
            at.outward * push};
  }
  void kick(double dt) { state = state.plus({0, rate.closing, {}, rate.kick}, dt); }
  void drift(double dt) {
    state.nearness += state.closing * dt;
    state.outward = turned(state.outward, {std::cos(offset * dt), -std::sin(offset * dt)});
  }
  void updateForces() { rate = rateOf(state); }
  [[nodiscard]] OrbitState slope() const { return rate; }
  void advance(const OrbitState& along, double dt) { state = state.plus(along, dt); }

  template <class Scheme>
  [[nodiscard]] Orbit after(double dt) const {
    Orbit later = *this;
    if constexpr (FixedStep<Scheme>) {
      Scheme::step(later, dt);
    } else {
      later.state = Precise::stepOf([this](const OrbitState& at) { return rateOf(at); }, state, dt);
      later.updateForces();
    }
    return later;
  }
};

struct OrbitEnds {
  OrbitState closest;
  OrbitState leaving;  ///< Not finite if a step that is too long has kept it from leaving.
};

/// A head-on inverse-square shot takes `steps` steps, and every other about as many.
template <class Scheme>
OrbitEnds integrateOrbit(Scheme /*scheme*/, Orbit orbit, double steps) {
  // An attraction swings the line of centres through up to a whole turn. A dipole's force is the
  // steeper.
  const double span =
      std::numbers::pi /
      std::hypot(orbit.offset, orbit.sign > 0 ? std::numbers::pi / 4 * orbit.power : 0);
  const double dt = span / steps;
  double left = 10 * steps;
  // Steps on until a quantity falls to 0, and finds that moment within the last step by Newton's
  // method. After an attraction that is almost head-on, the nearness dips below 0 so briefly that a
  // step can pass over it. It is then rising again.
  constexpr int mostTries = 30;
  const auto untilZero = [&](double OrbitState::* quantity) {
    Orbit next = orbit.after<Scheme>(dt);
    const auto dipped = [&] { return orbit.rate.*quantity < 0 && next.rate.*quantity > 0; };
    for (; next.state.*quantity > 0 && !dipped() && --left > 0; next = orbit.after<Scheme>(dt))
      orbit = next;
    const double first = orbit.state.*quantity;
    double part = dipped() ? 0 : dt * first / (first - next.state.*quantity);
    for (int tries = 0; tries < mostTries; ++tries) {
      next = orbit.after<Scheme>(part);
      const double change = next.state.*quantity / next.rate.*quantity;
      if (abs(change) < 1e-8 * lesser(span, 1.0)) {
        next.advance(next.rate, -change);  // Over so short a time, a straight line is exact.
        break;
      }

      part -= change;
    }
    return left > 0 ? next.state : next.state.plus(next.state, infinity);
  };
  const OrbitState closest = untilZero(&OrbitState::closing);
  return {closest, untilZero(&OrbitState::nearness)};
}

}  // namespace locus
