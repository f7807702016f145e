#pragma once

#include <array>

#include "core/physics/force_law.hpp"
#include "core/physics/pair/friction_equations.hpp"

namespace locus {

/// A contact with friction between two of its kinks, where its equations are smooth: it either
/// sticks or slides one way, and its overlap either grows or shrinks.
template <ForceLaw Law>
struct StickSlip {
  /// What ends such a stretch of time. Each has a margin that is positive until it happens.
  enum class Event : std::uint8_t { DeepestOverlap, Parting, ForceEnds, GripChanges };
  static constexpr std::array events{Event::DeepestOverlap, Event::Parting, Event::ForceEnds,
                                     Event::GripChanges};

  FrictionEquations<Law> equations;
  double sliding = 0;  ///< The sign of the force while the contact slides, and 0 while it sticks.
  bool unloading = false;

  explicit StickSlip(const FrictionEquations<Law>& of)
      : equations(of), sliding(of.slidingAtFirstTouch()) {}

  [[nodiscard]] FrictionState rate(const FrictionState& state) const {
    const Geometry<double> at = equations.geometry(state.shift);
    const double normalForce = equations.smoothPush(at, state);
    FrictionState change = equations.accelerations(
        at, normalForce,
        sliding == 0 ? state.tangentialForce
                     : sliding * equations.friction.coefficient * normalForce);
    change.shift = equations.velocity(state);
    change.extraTurn = state.spinChange;
    if (sliding == 0) change.tangentialForce = rateIfStuck(at, state, state.tangentialForce);
    return change;
  }

  /// Fills in what is not integrated.
  [[nodiscard]] FrictionState completed(FrictionState state) const {
    state.grip = sliding == 0 ? Grip::Sticking : Grip::Sliding;
    if (sliding != 0)
      state.tangentialForce = sliding * equations.friction.coefficient *
                              equations.smoothPush(equations.geometry(state.shift), state);
    return state;
  }

  [[nodiscard]] bool awaits(Event event) const {
    return event == Event::GripChanges || (event == Event::DeepestOverlap) != unloading;
  }

  [[nodiscard]] double margin(Event event, const FrictionState& state) const {
    const Geometry<double> at = equations.geometry(state.shift);
    if (event == Event::DeepestOverlap) return equations.approach(at, state);
    if (event == Event::Parting) return at.overlap;
    const double normalForce = equations.smoothPush(at, state);
    if (event == Event::ForceEnds) return normalForce;
    const double friction = equations.friction.coefficient;
    if (sliding == 0) return friction * normalForce - abs(state.tangentialForce);
    // It slides for as long as a spring that stuck would pass the limit.
    return sliding * rateIfStuck(at, state, sliding * friction * normalForce) -
           friction * rateOfNormalForce(at, state, normalForce);
  }

  void changeGrip(const FrictionState& state) {
    sliding = sliding == 0 ? std::copysign(1, state.tangentialForce) : 0;
  }

private:
  [[nodiscard]] double stiffnessAt(const Geometry<double>& at) const {
    return normalStiffness<Law>(equations.parameters.perMass.stiffness, at.overlap);
  }

  /// The rate of change of the logarithm of the overlap, times the power of it in the stiffness.
  [[nodiscard]] double softening(const Geometry<double>& at, const FrictionState& state) const {
    return at.overlap <= 0 ? 0 : (Law::exponent - 1) * equations.approach(at, state) / at.overlap;
  }

  [[nodiscard]] double rateIfStuck(const Geometry<double>& at, const FrictionState& state,
                                   double force) const {
    return equations.stiffnessRatio * stiffnessAt(at) * equations.slip(at, state) +
           (unloading ? force * softening(at, state) : 0);
  }

  [[nodiscard]] double rateOfNormalForce(const Geometry<double>& at, const FrictionState& state,
                                         double normalForce) const {
    const double approach = equations.approach(at, state);
    const double rateOfApproach =
        -normalForce - square(cross(at.normal, equations.velocity(state))) / at.distance;
    return stiffnessAt(at) * approach + equations.parameters.perMass.damping *
                                            Law::respond(at.overlap).viscous *
                                            (rateOfApproach + approach * softening(at, state) / 2);
  }
};

}  // namespace locus
