#pragma once

#include "core/physics/pair/friction_equations.hpp"
#include "core/physics/pair/taylor_contact.hpp"

namespace locus::taylor {

/// A contact with friction, in axes that turn with the line of centres. A step ends wherever the
/// surfaces begin or stop sliding.
template <ForceLaw Law, class Real>
class FrictionalContact {
public:
  static_assert(Law::exponent == 1);

  explicit FrictionalContact(const FrictionEquations<Law, Real>& equations)
      : equations_(equations), sliding_(equations.slidingAtFirstTouch()) {}

  template <class Watcher>
  ContactResult<Real, RelativeWithSpin<Real>> run(const Watcher& watch) {
    const Steps<Real> steps(equations_);
    const Real zero = 0.0;
    const Real whole = 1.0;
    Real time = zero;
    Real deepest = zero;
    Mask going = whole > zero;
    for (std::int64_t left = steps.most(); left > 0 && any(going); --left) {
      const Real dt = steps.lengthAt(equations_.parameters.reach - now_.overlap);
      expand(dt);
      const Real ends = rootBefore(normalForce_, whole, going && normalForce_.at(whole) < zero);
      const GripChange change = nextGripChange(lesser(ends, whole), time, dt, going);
      const Mask changes = change.part < Real(infinity);
      const Real part = select(going, lesser(change.part, lesser(ends, whole)), zero);
      deepest =
          select(going, greater(deepest, greater(now_.overlap, peakOverlap(part, going))), deepest);
      watch(time, part * dt,
            [&](const Real& within) { return inFrameOfTouch(stateAt(within / dt, dt)); });
      now_ = stateAt(part, dt);
      time = time + part * dt;
      justStuck_ = select(changes, sliding_, zero);
      sliding_ = select(changes, change.sliding, sliding_);
      going = going && (changes || !(ends < Real(infinity)));
    }
    time = select(going, Real(std::numeric_limits<double>::quiet_NaN()),
                  time);  // The caller reports it.
    const RelativeWithSpin<Real> last = inFrameOfTouch(now_);
    return {last, time, time + equations_.timeToPart(last), deepest};
  }

private:
  using Mask = MaskOf<Real>;
  using Two = Vector<Real>;

  /// Vectors are in the turning axes: x along the line of centres, and y across it.
  struct State {
    Real overlap = 0.0;
    Two turn{1.0, 0.0};  ///< The direction that the line of centres had at first touch.
    Two kick;
    Real tangentialForce = 0.0;
    Two spinChange;
    Two extraTurn;
  };

  struct GripChange {
    Real part;     ///< Of the step; infinity if there is no change.
    Real sliding;  ///< From then on.
  };

  static Two inLanes(BothBalls values) { return {values.x, values.y}; }
  [[nodiscard]] Mask slides() const { return abs(sliding_) > Real(0.0); }

  void expand(const Real& dt) {
    overlap_[0] = now_.overlap;
    turn_[0] = now_.turn;
    kick_[0] = now_.kick;
    tangentialForce_[0] = now_.tangentialForce;
    spinChange_[0] = now_.spinChange;
    const Real perDistance = 1.0 / (equations_.parameters.reach - now_.overlap);
    forEachTerm([&](auto n) { addTerm<decltype(n)::value>(dt, perDistance); });
  }

  /// Works out term N of the forces and rates, and from them term N + 1 of the state.
  template <std::size_t N>
  void addTerm(const Real& dt, const Real& perDistance) {
    const SpringDashpot& pair = equations_.parameters.perMass;
    const Two velocity = turned(equations_.arrival, turn_[N]) + kick_[N];
    const Two spins = N == 0 ? inLanes(equations_.spin) + spinChange_[0] : spinChange_[N];
    approach_[N] = -velocity.x;
    normalForce_[N] = overlap_[N] * pair.stiffness + approach_[N] * pair.damping;
    tangentialForce_[N] =
        select(slides(), sliding_ * equations_.friction.coefficient * normalForce_[N],
               tangentialForce_[N]);
    spinSum_[N] = spins.x + spins.y;

    // The line of centres turns at the velocity across it over the distance, reach - overlap.
    Real across = velocity.y;
    Real spinTimesOverlap = spinSum_[N] * overlap_[0];
    Real forceTimesOverlap = tangentialForce_[N] * overlap_[0];
    Two turnTimesRate;
    Two kickTimesRate;
#pragma GCC unroll 16
    for (std::size_t i = N; i > 0; --i) {
      across = across + rate_[N - i] * overlap_[i];
      spinTimesOverlap = spinTimesOverlap + spinSum_[N - i] * overlap_[i];
      forceTimesOverlap = forceTimesOverlap + tangentialForce_[N - i] * overlap_[i];
      turnTimesRate += turn_[i] * rate_[N - i];
      kickTimesRate += kick_[i] * rate_[N - i];
    }
    rate_[N] = across * perDistance;
    turnTimesRate += turn_[0] * rate_[N];
    kickTimesRate += kick_[0] * rate_[N];
    // Each lever arm is the radius less half of the overlap.
    slip_[N] = velocity.y + dot(inLanes(equations_.radius), spins) - spinTimesOverlap * 0.5;

    if constexpr (N + 1 < terms) {
      const Real step = dt * (1.0 / (N + 1));
      const Two torques = inLanes(equations_.radius) * tangentialForce_[N] -
                          Two{forceTimesOverlap, forceTimesOverlap} * 0.5;
      overlap_[N + 1] = approach_[N] * step;
      turn_[N + 1] = perpendicular(turnTimesRate) * -step;
      kick_[N + 1] =
          (Two{normalForce_[N], -tangentialForce_[N]} - perpendicular(kickTimesRate)) * step;
      spinChange_[N + 1] =
          Two{torques.x * equations_.massOverInertia.x, torques.y * equations_.massOverInertia.y} *
          -step;
      tangentialForce_[N + 1] = slip_[N] * (equations_.stiffnessRatio * pair.stiffness) * step;
    }
  }

  [[nodiscard]] GripChange nextGripChange(const Real& end, const Real& time, const Real& dt,
                                          const Mask& going) const {
    const Real zero = 0.0;
    const double friction = equations_.friction.coefficient;
    GripChange first{infinity, zero};
    if (any(going && slides())) {
      // It slides for as long as a spring that stuck would pass the limit.
      const Real stretching =
          sliding_ * dt * (equations_.stiffnessRatio * equations_.parameters.perMass.stiffness);
      Series<Real, terms - 1> margin = normalForce_.derivative();
      for (std::size_t i = 0; i + 1 < terms; ++i)
        margin[i] = stretching * slip_[i] - margin[i] * friction;
      first.part = firstFall(margin, end, going && slides());
    }
    const Mask sticks = going && !slides();
    if (!any(sticks)) return first;
    for (const double sign : {1.0, -1.0}) {
      Series<Real, terms> margin;
      for (std::size_t i = 0; i < terms; ++i)
        margin[i] = normalForce_[i] * friction - tangentialForce_[i] * sign;
      // A force that has just stuck leaves its limit along a tangent, which is a double root. An
      // elastic contact starts with no force, which is a single one.
      const Mask leavesLimit = justStuck_ * sign > zero;
      margin.deflate(leavesLimit || !(time > zero || margin[0] > zero));
      margin.deflate(leavesLimit);
      const Real part = firstFall(margin, lesser(first.part, end), sticks);
      first = {lesser(part, first.part), select(part < first.part, Real(sign), first.sliding)};
    }
    return first;
  }

  /// The overlap where it peaks within this part of the step, and otherwise 0.
  [[nodiscard]] Real peakOverlap(const Real& part, const Mask& going) const {
    const Real zero = 0.0;
    const Mask peaks = going && approach_[0] > zero && approach_.at(part) < zero;
    return any(peaks)
               ? select(peaks, overlap_.at(lesser(rootBefore(approach_, part, peaks), part)), zero)
               : zero;
  }

  [[nodiscard]] State stateAt(const Real& part, const Real& dt) const {
    return {overlap_.at(part),    turn_.at(part),
            kick_.at(part),       tangentialForce_.at(part),
            spinChange_.at(part), now_.extraTurn + spinChange_.meanUpTo(part) * (part * dt)};
  }

  [[nodiscard]] RelativeWithSpin<Real> inFrameOfTouch(const State& state) const {
    const double reach = equations_.parameters.reach;
    const Two normal{state.turn.x, -state.turn.y};
    // 1 - cos, in a form that keeps its precision for a slight turn.
    const Real versine =
        select(normal.x > Real(0.0), square(normal.y) / (1.0 + normal.x), 1.0 - normal.x);
    const Two shift{-state.overlap * normal.x - versine * reach,
                    (reach - state.overlap) * normal.y};
    return {{shift, turned(state.kick, normal)},
            state.tangentialForce,
            state.spinChange,
            state.extraTurn,
            any(slides()) ? Grip::Sliding : Grip::Sticking};
  }

  FrictionEquations<Law, Real> equations_;
  Real sliding_;  ///< The sign of the force while the contact slides, and 0 while it sticks.
  Real justStuck_ = 0.0;  ///< If the last step ended the sliding, its sign.
  State now_;

  // The series of the present step.
  Series<Real, terms> overlap_{}, approach_{}, normalForce_{}, tangentialForce_{}, slip_{},
      spinSum_{};
  Series<Real, terms> rate_{};  ///< At which the line of centres turns.
  Series<Two, terms> turn_{}, kick_{}, spinChange_{};
};

}  // namespace locus::taylor
