#pragma once

#include <algorithm>
#include <cmath>

#include <boost/math/tools/toms748_solve.hpp>
#include <boost/numeric/odeint/stepper/controlled_runge_kutta.hpp>
#include <boost/numeric/odeint/stepper/runge_kutta_fehlberg78.hpp>

#include "core/base/error.hpp"
#include "core/base/language.hpp"

/// What the theories that have no closed form share.
namespace locus::theory {

/// A root of `function` between two points where it has opposite signs.
template <class Function>
double rootBetween(const Function& function, double low, double high) {
  std::uintmax_t iterations = 200;
  const auto [below, above] = boost::math::tools::toms748_solve(
      function, low, high, boost::math::tools::eps_tolerance<double>(), iterations);
  return (below + above) / 2;
}

/// The damping ratio with which a dashpot that cannot pull gives a head-on hit this restitution.
inline double dampingRatio(double restitution) {
  if (restitution == 1) return 0;
  const auto excess = [&](double z) {
    const double root = std::sqrt(std::abs(1 - z * z));
    const double phase = z < 1 ? std::atan2(root, z) : std::asinh(root);
    return 2 * z * (root > 0 ? phase / root : 1) + std::log(restitution);
  };
  return rootBetween(excess, 0, 1 / std::sqrt(restitution));
}

/// Integrates `equations` with Fehlberg's method of order 8 until `event` turns negative, and
/// leaves `state` at that moment. `longestStep` bounds each step, given the state.
template <class State, class Equations, class Event, class StepLimit>
void integrateUntil(const Equations& equations, State& state, const Event& event,
                    const StepLimit& longestStep, double tolerance, double smallestScale) {
  namespace odeint = boost::numeric::odeint;
  using Stepper = odeint::runge_kutta_fehlberg78<State>;
  using Controlled = odeint::controlled_runge_kutta<Stepper>;
  Controlled controlled(
      typename Controlled::error_checker_type(tolerance * smallestScale, tolerance));
  constexpr int mostSteps = 100'000;  // Hundreds of times what any contact takes.
  double time = 0;
  double dt = longestStep(state);
  for (int step = 0; step < mostSteps; ++step) {
    const State before = state;
    const double tried = dt = std::min(dt, longestStep(state));
    if (controlled.try_step(equations, state, time, dt) == odeint::fail || event(state) >= 0)
      continue;
    const auto eventAfter = [&](double part) {
      Stepper().do_step(equations, before, 0.0, state, part);
      return event(state);
    };
    // An event that has only just been passed starts at zero, so the bracket is found by halving.
    double past = tried;
    constexpr int mostHalvings = 20;
    for (int halvings = 0; halvings < mostHalvings && eventAfter(past / 2) <= 0; ++halvings)
      past /= 2;
    if (eventAfter(past / 2) > 0) past = rootBetween(eventAfter, past / 2, past);
    // The state is left just beyond the event, so that the caller can tell which it was.
    for (double beyond = past * 1e-15; eventAfter(past) > 0 && past < tried; beyond *= 2)
      past += beyond;
    return;
  }
  fail("the theory for this contact could not be integrated; try a larger --stiffness");
}

}  // namespace locus::theory
