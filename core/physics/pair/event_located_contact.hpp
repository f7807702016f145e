#pragma once

#include <limits>

#include "core/physics/integrators/precise.hpp"
#include "core/physics/pair/contact_equations.hpp"
#include "core/physics/pair/taylor_contact.hpp"

namespace locus {

/// `precise` for a law that is not linear. It takes extrapolated steps from first touch, landing on
/// the deepest overlap and then on the moment that the force ends, so that no step straddles a
/// kink. Lanes that have landed take steps of zero, so none depends on its neighbours.
template <ForceLaw Law, class Real>
class EventLocatedContact {
public:
  explicit EventLocatedContact(const ContactEquations<Law, Real>& equations)
      : equations_(equations),
        relativeStep_(equations.parameters.dt / equations.parameters.contactTime),
        inverseSpeed_(1.0 / length(equations.arrival)),
        timeScale_(equations.timeScale()) {}

  template <class Watcher>
  ContactResult<Real> run(const Watcher& watch) {
    // Both events are stationary points of what is read there, so an error in their time enters
    // squared: as 1e-8 in the deepest overlap, and below rounding in the velocity.
    stepUntilZero([&](const auto& at, const auto& state) { return equations_.approach(at, state); },
                  1e-4, watch);
    const Real deepest = equations_.geometry(state_.shift).overlap;
    stepUntilZero(
        [&](const auto& at, const auto& state) { return equations_.smoothPush(at, state); }, 1e-8,
        watch);
    return {state_, time_, time_ + equations_.timeToPart(state_), deepest};
  }

private:
  /// `dt` for an ordinary hit, and the same fraction of any shorter time scale: that of the line
  /// of centres turning in a deep overlap, or the time to the edge of the contact, where a
  /// fractional power of the overlap has no Taylor series.
  [[nodiscard]] Real stepLength(const Geometry<Real>& at) const {
    const Real scale = lesser(timeScale_, at.distance * inverseSpeed_);
    const Real toEdge = at.overlap / abs(equations_.approach(at, state_));
    return lesser(greater(toEdge, timeScale_ * 1e-10), scale) * 0.7 * relativeStep_;
  }

  /// Advances until the falling quantity `event` is within `tolerance` spans of time from zero.
  /// Newton's method shortens the last steps, and steps back after an overshoot.
  template <class Event, class Watcher>
  void stepUntilZero(const Event& event, double tolerance, const Watcher& watch) {
    const Real zero = 0.0;
    for (auto stepsLeft = static_cast<long>(1000 / relativeStep_); stepsLeft > 0; --stepsLeft) {
      const Geometry<Real> at = equations_.geometry(state_.shift);
      const Real full = stepLength(at);

      const Real nudge = full * 1e-5;
      const Relative<Real> ahead{
          state_.shift + equations_.velocity(state_) * nudge,
          state_.kick + at.normal * (equations_.smoothPush(at, state_) * nudge)};
      const Real value = event(at, state_);
      const Real fall = value - event(equations_.geometry(ahead.shift), ahead);
      const Real toZero =
          select(fall > zero, value * nudge / fall, select(value > zero, timeScale_, zero));

      const auto going = abs(toZero) > timeScale_ * tolerance;
      if (!any(going)) return;
      const Real dt = select(going, lesser(toZero, full), zero);
      watch(time_, dt, [&](const Real& part) { return Precise::step(equations_, state_, part); });
      advance(dt, full);
    }
    time_ = std::numeric_limits<double>::quiet_NaN();  // The caller reports it.
  }

  /// Newton's last corrections are so short that half the stages reach rounding. Each lane takes
  /// the result that its own step calls for.
  void advance(const Real& dt, const Real& full) {
    const Real limit = full * 0.03;
    const Real zero = 0.0;
    const Real longer = select(abs(dt) > limit, dt, zero);
    const Real shorter = dt - longer;
    if (any(abs(longer) > zero)) state_ = Precise::step(equations_, state_, longer);
    if (any(abs(shorter) > zero)) state_ = Precise::step<3>(equations_, state_, shorter);
    time_ = time_ + dt;
  }

  ContactEquations<Law, Real> equations_;
  double relativeStep_;
  Real inverseSpeed_;
  Real timeScale_;
  Relative<Real> state_;
  Real time_{};
};

/// Integrates one contact with `precise`, which starts at first touch and so has no use for a grid.
template <ForceLaw Law, class Real, class Watcher = Unwatched>
ContactResult<Real> integrate(Precise /*scheme*/, const ContactEquations<Law, Real>& equations,
                              const Real& /*lead*/, const Watcher& watch = {}) {
  using Method = std::conditional_t<Law::exponent == 1, taylor::SmoothContact<Law, Real>,
                                    EventLocatedContact<Law, Real>>;
  return Method(equations).run(watch);
}

}  // namespace locus
