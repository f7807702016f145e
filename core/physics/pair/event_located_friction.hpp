#pragma once

#include <optional>

#include <boost/math/tools/minima.hpp>
#include <boost/math/tools/toms748_solve.hpp>

#include "core/physics/force_law.hpp"
#include "core/physics/integrators/precise.hpp"
#include "core/physics/pair/friction_equations.hpp"
#include "core/physics/pair/stick_slip.hpp"
#include "core/physics/pair/taylor_friction.hpp"

namespace locus {

/// Takes `precise` steps through a contact with friction, whose normal law is not linear. A step in
/// which an event happens is cut short to end on it, so none crosses the change from sticking to
/// sliding, or any other kink.
template <ForceLaw Law>
class EventLocatedFriction {
public:
  explicit EventLocatedFriction(const FrictionEquations<Law>& equations)
      : mode_(equations),
        relativeStep_(equations.parameters.dt / equations.parameters.contactTime),
        timeScale_(equations.timeScale()) {}

  template <class Watcher>
  ContactResult<double, FrictionState> run(const Watcher& watch) {
    const FrictionEquations<Law>& equations = mode_.equations;
    double time = 0;
    double deepest = 0;
    for (auto stepsLeft = static_cast<std::int64_t>(mostTimeScales / relativeStep_); stepsLeft > 0;
         --stepsLeft) {
      const Step step = nextStep();
      watch(time, step.dt, [&](double part) { return after(part); });
      state_ = step.end;
      time += step.dt;
      if (step.event == Event::Parting || step.event == Event::ForceEnds)
        return {state_, time, time + equations.timeToPart(state_), deepest};
      if (step.event == Event::GripChanges) mode_.changeGrip(state_);
      if (step.event == Event::DeepestOverlap) {
        mode_.unloading = true;
        deepest = equations.geometry(state_.shift).overlap;
      }
    }
    return {state_, time, std::numeric_limits<double>::quiet_NaN(),
            deepest};  // The caller reports it.
  }

private:
  using Event = typename StickSlip<Law>::Event;

  struct Step {
    double dt = 0;
    FrictionState end;
    std::optional<Event> event;
  };

  /// A contact that takes the steps of this many ordinary ones has blown up.
  static constexpr double mostTimeScales = 2000;
  /// The shortest step, as a fraction of the time scale. What happens within it is below rounding.
  static constexpr double shortest = 1e-11;
  /// Near a singular edge, steps are this fraction of the usual one, counted in the time to the
  /// edge.
  static constexpr double nearEdge = 0.7;

  [[nodiscard]] FrictionState after(double dt) const {
    return mode_.completed(Precise::stepOf(
        [this](const FrictionState& state) { return mode_.rate(state); }, state_, dt));
  }

  /// As in event_located_contact.hpp. Friction can speed up the turning of the line of centres.
  [[nodiscard]] double stepLength() const {
    const FrictionEquations<Law>& equations = mode_.equations;
    const Geometry<double> at = equations.geometry(state_.shift);
    const double scale = lesser(timeScale_, at.distance / length(equations.velocity(state_)));
    const double toEdge =
        greater(at.overlap / abs(equations.approach(at, state_)), shortest * timeScale_);
    return nearEdge * lesser(toEdge, scale) * relativeStep_;
  }

  [[nodiscard]] Step nextStep() const {
    const double dt = stepLength();
    Step step{dt, after(dt), std::nullopt};
    for (const Event event : StickSlip<Law>::events) {
      if (!mode_.awaits(event)) continue;
      const std::optional<double> past = timePast(event, step);
      if (!past) continue;
      const double until = timeOf(event, *past);
      step = {until, after(until), event};
    }
    return step;
  }

  /// A time within the step by which the event has happened, if there is one. The grip's margin can
  /// also dip below zero and recover, which shows as a minimum between the ends.
  [[nodiscard]] std::optional<double> timePast(Event event, const Step& step) const {
    if (mode_.margin(event, step.end) < 0) return step.dt;
    if (event != Event::GripChanges) return std::nullopt;
    const auto slope = [&](const FrictionState& state) {
      constexpr double nudge = 1e-6;  // Of the step, for a finite difference.
      return mode_.margin(event, state.plus(mode_.rate(state), nudge * step.dt)) -
             mode_.margin(event, state);
    };
    if (!(slope(state_) < 0 && slope(step.end) > 0)) return std::nullopt;
    constexpr int bits = 16;
    const auto [time, least] = boost::math::tools::brent_find_minima(
        [&](double part) { return mode_.margin(event, after(part * step.dt)); }, 0.0, 1.0, bits);
    return least < 0 && time > shortestDip ? std::optional(time * step.dt) : std::nullopt;
  }

  /// Just after the grip changes its margin is zero but for rounding, and a minimum this early in a
  /// step is that.
  static constexpr double shortestDip = 1e-3;

  /// The event's time, given a later one. The margin may start at zero, so the search halves the
  /// time until it finds a positive one.
  [[nodiscard]] double timeOf(Event event, double past) const {
    const auto margin = [&](double dt) { return mode_.margin(event, after(dt)); };
    while (past > shortest * timeScale_) {
      const double before = margin(past / 2);
      if (!(before > 0)) {
        past /= 2;
        continue;
      }
      constexpr int bits = 40;
      std::uintmax_t iterations = bits;
      return boost::math::tools::toms748_solve(margin, past / 2, past, before, margin(past),
                                               boost::math::tools::eps_tolerance<double>(bits),
                                               iterations)
          .second;
    }
    return past;
  }

  StickSlip<Law> mode_;
  double relativeStep_;
  double timeScale_;
  FrictionState state_;
};

template <ForceLaw Law, class Watcher = Unwatched>
ContactResult<double, FrictionState> integrate(Precise /*scheme*/,
                                               const FrictionEquations<Law>& equations,
                                               double /*lead*/, const Watcher& watch = {}) {
  using Method = std::conditional_t<Law::exponent == 1, taylor::FrictionalContact<Law, double>,
                                    EventLocatedFriction<Law>>;
  return Method(equations).run(watch);
}

}  // namespace locus
