#pragma once

#include <cstdint>
#include <limits>
#include <utility>

#include "core/math/series.hpp"
#include "core/physics/pair/contact_equations.hpp"

/// `precise` for a linear spring, by Taylor series (Jorba and Zou, 2005).
///
/// The equations hold only products, quotients and a root, so each term of their series follows
/// from the earlier ones: term n of a product is the sum of one factor's term i times the other's
/// term n - i. A series gives the state at any time within a step. So an event is the root of a
/// polynomial, and the step ends on it at almost no cost.
namespace locus::taylor {

/// Of the force. At the usual step, this many leave an error near rounding.
inline constexpr std::size_t terms = 14;
/// The longest step, as a fraction of the contact time. No event can then come twice in one.
inline constexpr double longestStep = 0.5;
/// In a deep overlap the line of centres turns quickly. A contact time then counts as no more than
/// the time to move this fraction of the distance between the centres, so the series converge as
/// fast.
inline constexpr double travelPerContact = 0.25;
/// A contact that takes the steps of this many ordinary ones has blown up.
inline constexpr double mostContacts = 4000;

/// Chooses the steps through one contact.
template <class Real>
struct Steps {
  double fraction;  ///< Of the time scale.
  Real timeScale;
  Real timePerDistance;

  template <class Law>
  explicit Steps(const ContactEquations<Law, Real>& equations)
      : fraction(lesser(equations.parameters.dt / equations.parameters.contactTime, longestStep)),
        timeScale(equations.timeScale()),
        timePerDistance(travelPerContact / length(equations.arrival)) {}

  [[nodiscard]] Real lengthAt(const Real& distance) const {
    return lesser(timeScale, distance * timePerDistance) * fraction;
  }
  [[nodiscard]] std::int64_t most() const {
    return static_cast<std::int64_t>(mostContacts / fraction);
  }
};

/// Calls `work` with each power from 0 as a constant, so that the sums within it unroll.
template <class Work>
void forEachTerm(const Work& work) {
  [&]<std::size_t... N>(std::index_sequence<N...>) {
    (work(std::integral_constant<std::size_t, N>{}), ...);
  }(std::make_index_sequence<terms>{});
}

/// A contact without friction. Lanes that have parted take steps of zero, so none depends on its
/// neighbours.
template <ForceLaw Law, class Real>
class SmoothContact {
public:
  static_assert(Law::exponent == 1);

  explicit SmoothContact(const ContactEquations<Law, Real>& equations) : equations_(equations) {}

  template <class Watcher>
  ContactResult<Real> run(const Watcher& watch) {
    const Steps<Real> steps(equations_);
    const Real zero = 0.0;
    const Real whole = 1.0;
    Real time = zero;
    Real deepest = zero;
    MaskOf<Real> going = whole > zero;
    for (std::int64_t left = steps.most(); left > 0 && any(going); --left) {
      const Geometry<Real> at = equations_.geometry(now_.shift);
      const Real dt = steps.lengthAt(at.distance);
      equations_.parameters.perMass.damping == 0 ? expand<false>(at, dt) : expand<true>(at, dt);
      const Real ends = rootBefore(push_, whole, going && push_.at(whole) < zero);
      const Real part = select(going, lesser(ends, whole), zero);
      deepest =
          select(going, greater(deepest, greater(at.overlap, peakOverlap(part, going))), deepest);
      watch(time, part * dt, [&](const Real& within) { return stateAt(within / dt, dt); });
      now_ = stateAt(part, dt);
      time = time + part * dt;
      going = going && !(ends < Real(infinity));
    }
    time = select(going, Real(std::numeric_limits<double>::quiet_NaN()),
                  time);  // The caller reports it.
    return {now_, time, time + equations_.timeToPart(now_), deepest};
  }

private:
  template <bool Damped>
  void expand(const Geometry<Real>& at, const Real& dt) {
    const double stiffness = equations_.parameters.perMass.stiffness;
    const double damping = equations_.parameters.perMass.damping;
    const double reach = equations_.parameters.reach;
    const Real perDistance = 1.0 / at.distance;
    const Real perSquare = square(perDistance);
    const Real spring = square(dt) * stiffness * perDistance;
    centre_[0] = {now_.shift.x + reach, now_.shift.y};
    centre_[1] = equations_.velocity(now_) * dt;
    closeness_[0] = 1.0;
    forEachTerm([&](auto power) {
      constexpr std::size_t n = power;
      // The dashpot needs the rate of change of the distance, and so one more term of it.
      if constexpr (Damped || n > 0) addDistanceTerm<Damped ? n + 1 : n>(perSquare);
      push_[n] = n == 0 ? spring * at.overlap : spring * reach * closeness_[n];
      if constexpr (Damped) push_[n] = push_[n] + addApproachTerm<n>() * (dt * damping);
      Vector<Real> acceleration = centre_[n] * push_[0];
#pragma GCC unroll 16
      for (std::size_t i = 1; i <= n; ++i) acceleration += centre_[n - i] * push_[i];
      centre_[n + 2] = acceleration * (1.0 / ((n + 1) * (n + 2)));
    });
  }

  /// The rule for a power of a series, here the power -1/2 of the squared distance.
  template <std::size_t N>
  void addDistanceTerm(const Real& perSquare) {
    Real sum = dot(centre_[0], centre_[N]);
#pragma GCC unroll 16
    for (std::size_t i = 1; i < (N + 1) / 2; ++i) sum = sum + dot(centre_[i], centre_[N - i]);
    if constexpr (N % 2 == 0) sum = sum + squaredLength(centre_[N / 2]) * 0.5;
    halfSquare_[N] = sum * perSquare;
    Real term = -halfSquare_[N];
#pragma GCC unroll 16
    for (std::size_t i = 1; i < N; ++i)
      term = term - halfSquare_[N - i] * (static_cast<double>(N + i) / N) * closeness_[i];
    closeness_[N] = term;
  }

  /// The approach over the distance is the rate of change of the closeness, over the closeness.
  template <std::size_t N>
  Real addApproachTerm() {
    Real term = closeness_[N + 1] * static_cast<double>(N + 1);
#pragma GCC unroll 16
    for (std::size_t i = N; i > 0; --i) term = term - closeness_[i] * approach_[N - i];
    return approach_[N] = term;
  }

  /// The overlap where it peaks within this part of the step, and otherwise 0.
  [[nodiscard]] Real peakOverlap(const Real& part, const MaskOf<Real>& going) const {
    const Real zero = 0.0;
    const Series<Real, terms> closing = closeness_.derivative();
    const auto peaks = going && closing[0] > zero && closing.at(part) < zero;
    if (!any(peaks)) return zero;
    const Vector<Real> shift = stateAt(lesser(rootBefore(closing, part, peaks), part), 1.0).shift;
    return select(peaks, equations_.geometry(shift).overlap, zero);
  }

  [[nodiscard]] Relative<Real> stateAt(const Real& part, const Real& dt) const {
    Series<Vector<Real>, terms> curve;
    Series<Vector<Real>, terms> slope;
    forEachTerm([&](auto n) {
      curve[n] = centre_[n + 2];
      slope[n] = centre_[n + 2] * static_cast<double>(n + 2);
    });
    return {now_.shift + (centre_[1] + curve.at(part) * part) * part,
            now_.kick + slope.at(part) * (part / dt)};
  }

  ContactEquations<Law, Real> equations_;
  Relative<Real> now_;

  // The series of the present step, with the step as the unit of time.
  Series<Vector<Real>, terms + 2> centre_{};  ///< From the other ball's centre.
  Series<Real, terms + 1>
      halfSquare_{};  ///< Half of the squared distance, over the square at the start.
  Series<Real, terms + 1> closeness_{};  ///< The distance at the start, over the distance.
  Series<Real, terms> approach_{};       ///< Over the distance.
  Series<Real, terms> push_{};           ///< The acceleration, over the distance.
};

}  // namespace locus::taylor
