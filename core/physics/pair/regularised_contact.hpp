#pragma once

#include <cstdint>
#include <limits>

#include "core/math/sign_change.hpp"
#include "core/physics/integrators/precise.hpp"
#include "core/physics/pair/regularised_equations.hpp"
#include "core/physics/pair/taylor_contact.hpp"
#include "core/physics/pair/taylor_friction.hpp"

namespace locus {

/// `precise` for a law that is not linear, with or without friction. It takes extrapolated steps in
/// the variable s of regularised_equations.hpp. A step ends on the deepest overlap, on a change of
/// grip and where the force ends, so none crosses a kink. Lanes that have parted take steps of
/// zero, so none depends on its neighbours.
template <ForceLaw Law, class Real, class Equations>
class RegularisedContact {
  using Model = RegularisedEquations<Law, Real, Equations>;
  using State = typename Model::State;
  using Mask = MaskOf<Real>;

public:
  explicit RegularisedContact(const Equations& equations)
      : equations_(equations),
        model_(equations),
        steps_(equations),
        // An elastic contact lasts about three times its deepest overlap over its speed.
        longest_(sqrt(sqrt(steps_.timeScale * equations.arrival.x * (-1.0 / 3))) /
                 equations.arrival.x * (-edgeStep * steps_.fraction)) {}

  template <class Watcher>
  ContactResult<Real, typename Model::Motion> run(const Watcher& watch) {
    const Real zero = 0.0;
    Real deepestRoot = zero;
    Mask going = Real(1.0) > zero;
    for (std::int64_t left = steps_.most(); left > 0 && any(going); --left) {
      const Real full = select(going, stepLength(deepestRoot * (lastRoot / 2)), zero);
      Step step{full, after(full)};
      const auto normalMargin = [&](const State& state) { return model_.normalMargin(state); };
      Mask ends = shorten(step, normalMargin, normalMargin(now_), going);
      Mask gripChanges = Real(1.0) < zero;
      if constexpr (Model::hasFriction) gripChanges = shortenToGripChange(step, going);
      ends = ends && normalMargin(step.end) < zero;

      watch(now_.time, step.end.time - now_.time,
            [&](const Real& within) { return motionAt(now_.time + within, step); });
      now_ = step.end;
      const Mask isDeepest = ends && !model_.isUnloading();
      going = going && (isDeepest || !ends) && !(now_.root < deepestRoot * lastRoot);
      deepestRoot = select(isDeepest, now_.root, deepestRoot);
      model_.pass(now_, gripChanges, isDeepest);
    }
    // The caller reports a contact that did not end.
    const Real time = select(going, Real(std::numeric_limits<double>::quiet_NaN()), now_.time);
    return {model_.motionOf(now_), time, time + equations_.timeToPart(now_.motion),
            square(square(deepestRoot))};
  }

private:
  /// The usual step, scaled by these, leaves an error near rounding. The first is a step in s, and
  /// applies near first touch and parting. The second is a step in time, and applies between them.
  static constexpr double edgeStep = 0.7;
  static constexpr double middleStep = 0.5;
  /// The contact ends at this fraction of the deepest root. The impulse still to come goes as its
  /// tenth power, and so is below rounding.
  static constexpr double lastRoot = 0.02;
  /// Of a step. The forces are continuous at each event, so this error in its place enters squared.
  static constexpr double eventTolerance = 1e-6;

  struct Step {
    Real length;  ///< In s.
    State end;
  };

  /// Not inlined, so that each kernel holds one copy.
  [[nodiscard, gnu::noinline, gnu::flatten]] State after(const Real& length) const {
    return Precise::stepOf([this](const State& state) { return model_.rate(state); }, now_, length);
  }

  /// It leaves the root above `floor`.
  [[nodiscard]] Real stepLength(const Real& floor) const {
    const Real zero = 0.0;
    const Real approach = model_.rate(now_).root;
    const Real highest = now_.root + greater(approach, zero) * longest_;
    const Real distance = equations_.parameters.reach - square(square(now_.root));
    const Real toFloor = select(approach < zero, (floor - now_.root) / approach, longest_);
    return lesser(lesser(longest_, toFloor),
                  steps_.lengthAt(distance) * middleStep / (square(highest) * highest * 4.0));
  }

  /// Ends the step just past where a margin turns negative, and tells in which lanes it does.
  template <class Margin>
  Mask shorten(Step& step, const Margin& margin, const Real& atStart, const Mask& wanted) const {
    const Real atEnd = margin(step.end);
    const Mask turns = wanted && atEnd < Real(0.0);
    if (!any(turns)) return turns;
    step.length =
        signChange<Real>([&](const Real& length) { return margin(after(length)); },
                         {0.0, atStart, step.length, atEnd}, step.length * eventTolerance, turns);
    step.end = after(step.length);
    return turns;
  }

  /// The grip's margin can dip below zero and recover within a step, which shows as a minimum.
  Mask shortenToGripChange(Step& step, const Mask& going) const {
    constexpr double nudge = 1e-6;  // Of the step, for a finite difference.
    // Just after a change the margin is zero but for rounding. A minimum this early is that.
    constexpr double earliestDip = 1e-3;
    const Real zero = 0.0;
    const auto margin = [&](const State& state) { return model_.gripMargin(state); };
    const auto fall = [&](const State& state) {
      return margin(state) - margin(state.plus(model_.rate(state), step.length * nudge));
    };
    const Real firstFall = fall(now_);
    Step least = step;
    const Mask turnsUp =
        shorten(least, fall, firstFall, going && firstFall > zero && !(margin(step.end) < zero));
    const Mask dips =
        turnsUp && margin(least.end) < zero && least.length > step.length * earliestDip;
    if (any(dips)) {
      step.length = select(dips, least.length, step.length);
      step.end = after(step.length);
    }
    return shorten(step, margin, zero, going);
  }

  [[nodiscard]] typename Model::Motion motionAt(const Real& time, const Step& step) const {
    constexpr double tolerance = 1e-12;  // Of the step.
    const Real length = signChange<Real>([&](const Real& part) { return time - after(part).time; },
                                         {0.0, time - now_.time, step.length, time - step.end.time},
                                         step.length * tolerance, time < step.end.time);
    return model_.motionOf(after(length));
  }

  Equations equations_;
  Model model_;
  taylor::Steps<Real> steps_;
  Real longest_;  ///< The step in s where the overlap is slight.
  State now_;
};

/// Integrates one contact with `precise`, which starts at first touch and so has no use for a grid.
template <ForceLaw Law, class Real, class Watcher = Unwatched>
ContactResult<Real> integrate(Precise /*scheme*/, const ContactEquations<Law, Real>& equations,
                              const Real& /*lead*/, const Watcher& watch = {}) {
  using Method = std::conditional_t<Law::exponent == 1, taylor::SmoothContact<Law, Real>,
                                    RegularisedContact<Law, Real, ContactEquations<Law, Real>>>;
  return Method(equations).run(watch);
}

template <ForceLaw Law, class Real, class Watcher = Unwatched>
ContactResult<Real, RelativeWithSpin<Real>> integrate(Precise /*scheme*/,
                                                      const FrictionEquations<Law, Real>& equations,
                                                      const Real& /*lead*/,
                                                      const Watcher& watch = {}) {
  using Method = std::conditional_t<Law::exponent == 1, taylor::FrictionalContact<Law, Real>,
                                    RegularisedContact<Law, Real, FrictionEquations<Law, Real>>>;
  return Method(equations).run(watch);
}

}  // namespace locus
