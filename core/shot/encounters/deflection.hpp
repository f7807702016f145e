#pragma once

#include "core/physics/table_path.hpp"
#include "core/shot/encounter.hpp"

namespace locus {

// What the kinds of encounter share: from a change in the relative motion to both balls' states.

/// What the contact has done so far, in the frame of first touch.
struct Deflection {
  Motion relative;  ///< Beyond free flight.
  double overlap = 0;
  double push = 0;  ///< The force over the reduced mass.
  BothBalls spinChange = {};
  BothBalls extraTurn = {};
  TangentialSpring<double> tangential = {};  ///< Over the reduced mass.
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

/// The shot up to first touch, or the whole of a miss. A disc slows so as to arrive at the setup's
/// speed.
inline Phase approachPhase(const Setup& setup, double offset, double ends) {
  return closedFormPhase(PhaseKind::Flight, ends, [setup, offset](double time) {
    Snapshot balls = beforeTouch(setup, offset, time);
    if (setup.tableFriction == 0) return balls;
    const double meets = meetingTime(setup, offset);
    const double slowing = setup.tableFriction * earthGravity;
    balls.striker = beforeTouch(setup, offset, meets)
                        .striker.after(lesser(time - meets, setup.speed / slowing), {-slowing, 0});
    return balls;
  });
}

/// The balls from an instant hit on, if nothing else acts on them.
inline std::function<Snapshot(double)> coastingAfter(const LabFrame& frame,
                                                     const HitEffect& effect) {
  return [frame, hit = Deflection{{{}, effect.kick}, 0, 0, effect.spinChange}](double time) {
    return frame(time, hit.coasted(time - frame.touch.time, 0));
  };
}

}  // namespace locus
