#pragma once

#include "core/math/vec2.hpp"
#include "core/physics/force_law.hpp"

namespace locus {

/// How far one ball has moved from the other, and how much their relative velocity has changed,
/// since first touch. Changes, not totals, keep full precision when the overlap is a billionth of
/// the radius or the hit barely grazes.
template <class Real>
struct Relative {
  Vector<Real> shift;
  Vector<Real> kick;

  /// This state plus `weight` times a rate of change.
  [[nodiscard]] Relative plus(const Relative& other, const Real& weight) const {
    return {shift + other.shift * weight, kick + other.kick * weight};
  }
};

template <class Real>
struct Geometry {
  Real distance;        ///< Between the centres.
  Real overlap;         ///< Negative when apart.
  Vector<Real> normal;  ///< Unit, along the line of centres, the way that the force pushes.
};

/// What the shots of a sweep share.
struct PairParameters {
  double reach = 0;
  SpringDashpot perMass;   ///< Divided by the reduced mass, so that forces are accelerations.
  double contactTime = 0;  ///< See Material::contactTime.
  double dt = 0;
};

/// The relative motion of two soft balls, in the frame of first touch: the moving ball is then at
/// (reach, 0) from the other.
template <ForceLaw Law, class Real>
struct ContactEquations {
  PairParameters parameters;
  Vector<Real> arrival;  ///< The relative velocity at first touch; x is negative.

  [[nodiscard]] Vector<Real> velocity(const Relative<Real>& state) const {
    return arrival + state.kick;
  }

  /// The contact time. A graze is over sooner than a head-on hit: at most the time to cross the
  /// chord.
  [[nodiscard]] Real timeScale() const {
    return lesser(Real(parameters.contactTime),
                  arrival.x * square(1.0 / length(arrival)) * (-2 * parameters.reach));
  }

  [[nodiscard]] Geometry<Real> geometry(const Vector<Real>& shift) const {
    const Vector<Real> centre = centreAt(shift);
    const Real distance = length(centre);
    const Real sum = distance + parameters.reach;
    const Real inverse = 1.0 / (distance * sum);  // One division serves both quotients.
    return {distance, deficit(shift) * distance * inverse, centre * (sum * inverse)};
  }

  /// The same for balls that may pass through each other. With their centres on one point, there is
  /// no direction to push in.
  [[nodiscard]] Geometry<Real> geometryAtAnyDepth(const Vector<Real>& shift) const {
    const Geometry<Real> at = geometry(shift);
    const Real zero = 0.0;
    const auto apart = at.distance > zero;
    return {at.distance,
            select(apart, at.overlap, Real(parameters.reach)),
            {select(apart, at.normal.x, zero), select(apart, at.normal.y, zero)}};
  }

  /// The rate at which the overlap grows.
  [[nodiscard]] Real approach(const Geometry<Real>& at, const Relative<Real>& state) const {
    return -dot(at.normal, velocity(state));
  }

  /// The acceleration along the normal.
  [[nodiscard]] Real clampedPush(const Geometry<Real>& at, const Relative<Real>& state) const {
    return contactForce<Law>(parameters.perMass, at.overlap, approach(at, state));
  }

  /// The time of free flight until the overlap is zero on the way out; negative once past it.
  [[nodiscard]] Real timeToPart(const Relative<Real>& state) const {
    const Vector<Real> moving = velocity(state);
    const Real receding = dot(centreAt(state.shift), moving);
    const Real inside = deficit(state.shift);
    const Real root = sqrt(greater(square(receding) + squaredLength(moving) * inside, Real(0.0)));
    return select(receding > Real(0.0), inside / (receding + root),
                  (root - receding) / squaredLength(moving));
  }

  /// How much the angular momentum of the relative motion has grown, over the reduced mass. It
  /// counts from the frame's x towards its y.
  [[nodiscard]] Real orbitalChange(const Relative<Real>& state) const {
    return cross(state.shift, velocity(state)) + state.kick.y * parameters.reach;
  }

private:
  [[nodiscard]] Vector<Real> centreAt(const Vector<Real>& shift) const {
    return {shift.x + parameters.reach, shift.y};
  }

  /// reach^2 - distance^2, without subtracting two nearly equal numbers.
  [[nodiscard]] Real deficit(const Vector<Real>& shift) const {
    return shift.x * (-2 * parameters.reach - shift.x) - square(shift.y);
  }
};

/// A contact, integrated. Times run from first touch.
template <class Real, class State = Relative<Real>>
struct ContactResult {
  State state;         ///< Once the force has ended.
  Real time{};         ///< Of `state`.
  Real contactTime{};  ///< Until the overlap is zero again.
  Real maxOverlap{};
};

/// For callers that do not watch the steps. A watcher is called before each step with its starting
/// time, its length, and a function from a time within the step to the state then.
struct Unwatched {
  void operator()(const auto& /*time*/, const auto& /*dt*/, const auto& /*stateAfter*/) const {}
};

}  // namespace locus
