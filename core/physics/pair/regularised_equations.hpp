#pragma once

#include <type_traits>

#include "core/physics/pair/friction_equations.hpp"

namespace locus {

/// A contact under a law that is not linear, in variables that make it smooth.
///
/// Hertz's force has no Taylor series in time at first touch or at parting, which defeats steps of
/// high order. So the overlap is written as root^4, and time gives way to a variable s with
/// dt = 4 root^3 ds, as Sundman (1912) did for collisions in orbits. The root then grows at the
/// speed of approach, and each force is a whole power of it.
template <ForceLaw Law, class Real, class Equations>
class RegularisedEquations {
public:
  using Mask = MaskOf<Real>;
  static constexpr bool hasFriction = std::is_base_of_v<FrictionParameters, Equations>;
  using Motion = std::conditional_t<hasFriction, RelativeWithSpin<Real>, Relative<Real>>;

  struct State {
    /// Once the overlap shrinks, the tangential force falls with the stiffness. It is then held
    /// divided by the square of the viscous response, in which it is smooth.
    Motion motion;
    Real root = 0.0;
    Real time = 0.0;

    [[nodiscard]] State plus(const State& other, const Real& weight) const {
      return {motion.plus(other.motion, weight), root + other.root * weight,
              time + other.time * weight};
    }
  };

  explicit RegularisedEquations(const Equations& equations) : equations_(equations) {
    if constexpr (hasFriction) sliding_ = equations.slidingAtFirstTouch();
  }

  /// Of change with s.
  [[nodiscard]] State rate(const State& state) const {
    const Forces now = forcesAt(state);
    const Real timeRate = square(state.root) * state.root * 4.0;
    State rate{.motion = {}, .root = now.approach, .time = timeRate};
    if constexpr (hasFriction) {
      rate.motion = equations_.accelerations(now.at, now.normal() * timeRate,
                                             tangentialForce(state, now) * timeRate);
      rate.motion.extraTurn = state.motion.spinChange * timeRate;
      rate.motion.tangentialForce =
          stretching(state, now) * timeRate * select(unloading_, Real(1.0), square(now.viscous));
    } else {
      rate.motion.kick = now.at.normal * (now.normal() * timeRate);
    }
    rate.motion.shift = equations_.velocity(state.motion) * timeRate;
    return rate;
  }

  [[nodiscard]] Motion motionOf(const State& state) const {
    Motion motion = state.motion;
    if constexpr (hasFriction) {
      motion.tangentialForce = tangentialForce(state, forcesAt(state));
      motion.grip = any(slides()) ? Grip::Sliding : Grip::Sticking;
    }
    return motion;
  }

  [[nodiscard]] const Mask& isUnloading() const { return unloading_; }

  /// Positive until the overlap is deepest, and after that until the force ends.
  [[nodiscard]] Real normalMargin(const State& state) const {
    const Forces now = forcesAt(state);
    return select(unloading_, now.perViscous, now.approach);
  }

  /// Positive until the surfaces begin or stop sliding.
  [[nodiscard]] Real gripMargin(const State& state) const {
    const Forces now = forcesAt(state);
    const double friction = equations_.friction.coefficient;
    const SpringDashpot& pair = equations_.parameters.perMass;
    // It slides for as long as a spring that stuck would pass the limit. Both rates of change are
    // multiplied by the overlap over the viscous response, which keeps them finite.
    const Real softening = now.approach * (Law::exponent - 1);
    const Real elastic = now.viscous * now.at.overlap;
    const Real ofSpring = sliding_ * stretching(state, now) * elastic +
                          select(unloading_, now.perViscous * softening * friction, Real(0.0));
    const Real ofApproach =
        -now.normal() -
        square(cross(now.at.normal, equations_.velocity(state.motion))) / now.at.distance;
    const Real ofNormal =
        elastic * now.approach * (pair.stiffness * Law::exponent) +
        (now.at.overlap * ofApproach + now.approach * softening * 0.5) * pair.damping;
    return select(slides(), ofSpring - ofNormal * friction,
                  now.normal() * friction - abs(tangentialForce(state, now)));
  }

  /// Goes on from a step that ended, in these lanes, on a change of grip or the deepest overlap.
  void pass(State& state, const Mask& gripChanges, const Mask& isDeepest) {
    unloading_ = unloading_ || isDeepest;
    if constexpr (hasFriction) {
      const Forces now = forcesAt(state);
      const Real zero = 0.0;
      Real& held = state.motion.tangentialForce;
      held = select(isDeepest, held / square(now.viscous), held);
      const Real force = tangentialForce(state, now);
      held = select(gripChanges, select(unloading_, force / square(now.viscous), force), held);
      const Real way = select(force < zero, Real(-1.0), Real(1.0));
      sliding_ = select(gripChanges, select(slides(), zero, way), sliding_);
    }
  }

private:
  /// The viscous response is the root to this power.
  static constexpr int viscousPower = static_cast<int>(2 * (Law::exponent - 1));
  static_assert(viscousPower > 0 && viscousPower == 2 * (Law::exponent - 1),
                "the exponent must be 1.5, 2, 2.5 and so on");

  struct Forces {
    Geometry<Real> at;
    Real approach;
    Real viscous;     ///< See Response.
    Real perViscous;  ///< The normal force over that.

    [[nodiscard]] Real normal() const { return viscous * perViscous; }
  };

  [[nodiscard]] Forces forcesAt(const State& state) const {
    const PairParameters& pair = equations_.parameters;
    const Real overlap = square(square(state.root));
    const Real distance = pair.reach - overlap;
    const Vector<Real> centre{state.motion.shift.x + pair.reach, state.motion.shift.y};
    const Geometry<Real> at{distance, overlap, centre * (1.0 / distance)};
    const Real approach = equations_.approach(at, state.motion);
    Real viscous = state.root;
    for (int i = 1; i < viscousPower; ++i) viscous = viscous * state.root;
    return {at, approach, viscous, push(pair.perMass, {viscous * overlap, 1.0}, approach)};
  }

  [[nodiscard]] Mask slides() const { return abs(sliding_) > Real(0.0); }

  [[nodiscard]] Real tangentialForce(const State& state, const Forces& now) const {
    return select(
        slides(), sliding_ * now.normal() * equations_.friction.coefficient,
        state.motion.tangentialForce * select(unloading_, square(now.viscous), Real(1.0)));
  }

  /// The slip times the tangential stiffness, over the square of the viscous response.
  [[nodiscard]] Real stretching(const State& state, const Forces& now) const {
    return equations_.slip(now.at, state.motion) *
           (equations_.stiffnessRatio * equations_.parameters.perMass.stiffness * Law::exponent);
  }

  Equations equations_;
  Real sliding_ = 0.0;  ///< The sign of the force while the contact slides, and 0 while it sticks.
  Mask unloading_ = Real(1.0) < Real(0.0);
};

}  // namespace locus
