#include "core/lab/contact_phases.hpp"

#include "core/lab/cloth.hpp"
#include "core/lab/hit.hpp"
#include "core/math/angle.hpp"
#include "core/physics/pair/event_located_contact.hpp"
#include "core/physics/pair/event_located_friction.hpp"
#include "core/physics/pair/fixed_step_contact.hpp"
#include "core/physics/pair/fixed_step_friction.hpp"

namespace locus {

namespace {

/// What the contact has done so far, in the frame of first touch.
struct Deflection {
  Motion relative;  ///< Beyond free flight.
  double overlap = 0;
  double push = 0;  ///< The force over the reduced mass.
  BothBalls spinChange = {};
  BothBalls extraTurn = {};
  Coulomb::Spring tangential = {};  ///< Over the reduced mass.
  Grip grip = Grip::None;

  /// The same after a time of free flight, with this overlap left.
  [[nodiscard]] Deflection coasted(double time, double overlapLeft) const {
    return {relative.after(time), overlapLeft, 0, spinChange, extraTurn + spinChange * time};
  }
};

/// Turns deflections into snapshots.
struct LabFrame {
  Setup setup;
  double offset;
  Touch touch;

  [[nodiscard]] Snapshot operator()(double time, const Deflection& change) const {
    const Shares moved = share(setup, touch.toLab(change.relative.position));
    const Shares gained = share(setup, touch.toLab(change.relative.velocity));
    Snapshot balls = beforeTouch(setup, offset, time);
    const auto add = [](Motion& ball, const Motion& part) {
      ball = {ball.position + part.position, ball.velocity + part.velocity, ball.spin + part.spin,
              ball.angle + part.angle};
    };
    add(balls.striker, {moved.striker, gained.striker, change.spinChange.x, change.extraTurn.x});
    add(balls.target, {moved.target, gained.target, change.spinChange.y, change.extraTurn.y});
    balls.force = change.push * setup.reducedMass();
    balls.tangentialForce = change.tangential.force * setup.reducedMass();
    balls.storedEnergy = setup.material.storedEnergy(change.overlap) +
                         change.tangential.energy() * setup.reducedMass();
    balls.grip = change.push > 0 ? change.grip : Grip::None;
    return balls;
  }
};

template <class Equations, class Scheme>
class SoftContact {
public:
  SoftContact(const LabFrame& frame, const Equations& equations)
      : frame_(frame),
        equations_(equations),
        lead_(gridLead(frame.touch, equations_.parameters.dt)),
        end_(integrate(Scheme{}, equations_, lead_)) {}

  [[nodiscard]] std::vector<Phase> phases() const {
    return {Phase{PhaseKind::Contact, frame_.touch.time + greater(end_.time, end_.contactTime),
                  [*this](std::span<Snapshot> snapshots) { sample(snapshots); }},
            closedFormPhase(PhaseKind::Flight, infinity,
                            [*this](double time) { return afterForce(time); })};
  }

private:
  [[nodiscard]] Deflection deflection(const Relative<double>& state, double since) const {
    const Geometry<double> at = equations_.geometryAtAnyDepth(state.shift);
    return {{state.shift - frame_.touch.arrival * since, state.kick},
            at.overlap,
            equations_.clampedPush(at, state)};
  }

  [[nodiscard]] Deflection deflection(const FrictionState& state, double since) const {
    Deflection change = deflection(static_cast<const Relative<double>&>(state), since);
    change.spinChange = state.spinChange;
    change.extraTurn = state.extraTurn;
    change.tangential = {state.tangentialForce,
                         equations_.tangentialStiffness(equations_.geometry(state.shift))};
    change.grip = state.grip;
    return change;
  }

  /// A damped contact stops pushing while the balls still overlap.
  [[nodiscard]] Snapshot afterForce(double time) const {
    const double since = time - frame_.touch.time;
    const Vec2 shift = end_.state.shift + equations_.velocity(end_.state) * (since - end_.time);
    return frame_(time,
                  deflection(end_.state, end_.time)
                      .coasted(since - end_.time,
                               since < end_.contactTime ? equations_.geometry(shift).overlap : 0));
  }

  void sample(std::span<Snapshot> snapshots) const {
    const auto since = [&](std::size_t i) { return snapshots[i].time - frame_.touch.time; };
    std::size_t done = 0;
    integrate(Scheme{}, equations_, lead_, [&](double start, double dt, const auto& stateAfter) {
      // A step back, after an overshoot, takes back the snapshots of the overshoot too.
      while (done > 0 && since(done - 1) > start + dt) --done;
      for (; done < snapshots.size() && since(done) <= start + dt; ++done) {
        snapshots[done] =
            frame_(snapshots[done].time, deflection(stateAfter(since(done) - start), since(done)));
      }
    });
    for (Snapshot& snapshot : snapshots.subspan(done)) snapshot = afterForce(snapshot.time);
  }

  LabFrame frame_;
  Equations equations_;
  double lead_;
  decltype(integrate(Scheme{}, equations_, lead_)) end_;
};

/// The joined balls turn about their centre of mass, which goes on in a straight line.
Snapshot joinedAt(const Setup& setup, const Snapshot& joined, double time) {
  const double since = time - joined.time;
  const double spin = joined.striker.spin;
  const Motion centre = centreOfMass(setup, joined);
  const Motion later = centre.after(since);
  const auto carried = [&](const Motion& ball) {
    const Vec2 arm =
        turned(ball.position - centre.position, Angle::fromRadians(spin * since).direction());
    return Motion{later.position + arm, later.velocity + perpendicular(arm) * spin, spin,
                  ball.angle + spin * since};
  };
  return {.time = time, .striker = carried(joined.striker), .target = carried(joined.target)};
}

std::vector<Phase> rigidPhases(const LabFrame& frame) {
  const HitEffect effect = rigidHit(frame.setup, frame.touch);
  const auto at = [frame, hit = Deflection{{{}, effect.kick}, 0, 0, effect.spinChange}](
                      double time) { return frame(time, hit.coasted(time - frame.touch.time, 0)); };
  std::vector<Phase> phases{closedFormPhase(PhaseKind::Flight, infinity, at)};
  if (frame.setup.material.isSticky())
    phases = {closedFormPhase(PhaseKind::Joined, infinity,
                              [setup = frame.setup, joined = at(frame.touch.time)](double time) {
                                return joinedAt(setup, joined, time);
                              })};
  if (frame.setup.cloth)
    phases = phasesOnCloth(
        pathsOnCloth(frame.setup, afterRigidHit(frame.setup, frame.offset, frame.touch)),
        frame.touch.time);
  phases.insert(phases.begin(), closedFormPhase(PhaseKind::Contact, frame.touch.time, at));
  return phases;
}

}  // namespace

std::vector<Phase> phasesFromTouch(const Setup& setup, double offset, const Touch& touch) {
  const LabFrame frame{setup, offset, touch};
  return std::visit(
      [&]<class Law, class Scheme>(Law, Scheme) {
        if constexpr (ForceLaw<Law>) {
          if (setup.material.hasFriction())
            return SoftContact<FrictionEquations<Law>, Scheme>(
                       frame,
                       {{pairParametersOf(setup), touch.arrival}, frictionParametersOf(setup)})
                .phases();
          return SoftContact<ContactEquations<Law, double>, Scheme>(
                     frame, {pairParametersOf(setup), touch.arrival})
              .phases();
        } else {
          return rigidPhases(frame);
        }
      },
      setup.material.law(), setup.integrator);
}

}  // namespace locus
