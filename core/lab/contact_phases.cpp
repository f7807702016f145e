#include "core/lab/contact_phases.hpp"

#include "core/physics/pair/event_located_contact.hpp"
#include "core/physics/pair/fixed_step_contact.hpp"

namespace locus {

namespace {

/// What the contact has done so far, in the frame of first touch.
struct Deflection {
  Motion relative;  ///< Beyond free flight.
  double overlap = 0;
  double push = 0;  ///< The force over the reduced mass.
};

/// Turns deflections into snapshots.
struct LabFrame {
  Setup setup;
  double offset;
  Touch touch;

  [[nodiscard]] Snapshot operator()(double time, const Deflection& change) const {
    const Shares moved = share(setup, touch.toLab(change.relative.position));
    const Shares gained = share(setup, touch.toLab(change.relative.velocity));
    Motion striker = launchOf(setup, offset).after(time);
    striker.position += moved.striker;
    striker.velocity += gained.striker;
    return {time,
            striker,
            {moved.target, gained.target},
            change.push * setup.reducedMass(),
            setup.material.storedEnergy(change.overlap)};
  }
};

template <ForceLaw Law, class Scheme>
class SoftContact {
public:
  explicit SoftContact(const LabFrame& frame)
      : frame_(frame),
        equations_{pairParametersOf(frame.setup), frame.touch.arrival},
        lead_(gridLead(frame.touch, equations_.parameters.dt)),
        end_(integrate(Scheme{}, equations_, lead_)) {}

  [[nodiscard]] std::array<Phase, 2> phases() const {
    return {Phase{PhaseKind::Contact, frame_.touch.time + greater(end_.time, end_.contactTime),
                  [*this](std::span<Snapshot> snapshots) { sample(snapshots); }},
            closedFormPhase(PhaseKind::Flight, infinity,
                            [*this](double time) { return afterForce(time); })};
  }

private:
  [[nodiscard]] Deflection deflection(const Relative<double>& state, double since) const {
    const Geometry<double> at = equations_.geometry(state.shift);
    return {{state.shift - frame_.touch.arrival * since, state.kick},
            at.overlap,
            equations_.clampedPush(at, state)};
  }

  /// A damped contact stops pushing while the balls still overlap.
  [[nodiscard]] Snapshot afterForce(double time) const {
    const double since = time - frame_.touch.time;
    const Vec2 shift = end_.state.shift + equations_.velocity(end_.state) * (since - end_.time);
    return frame_(time, {deflection(end_.state, end_.time).relative.after(since - end_.time),
                         since < end_.contactTime ? equations_.geometry(shift).overlap : 0});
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
  ContactEquations<Law, double> equations_;
  double lead_;
  ContactResult<double> end_;
};

std::array<Phase, 2> rigidPhases(const LabFrame& frame) {
  const auto at = [frame, hit = Motion{{}, rigidKick(frame.setup, frame.touch)}](double time) {
    return frame(time, {hit.after(time - frame.touch.time)});
  };
  return {closedFormPhase(PhaseKind::Contact, frame.touch.time, at),
          closedFormPhase(PhaseKind::Flight, infinity, at)};
}

}  // namespace

std::array<Phase, 2> phasesFromTouch(const Setup& setup, double offset, const Touch& touch) {
  const LabFrame frame{setup, offset, touch};
  return std::visit(
      [&]<class Law, class Scheme>(Law, Scheme) {
        if constexpr (ForceLaw<Law>) {
          return SoftContact<Law, Scheme>(frame).phases();
        } else {
          return rigidPhases(frame);
        }
      },
      setup.material.law(), setup.integrator);
}

}  // namespace locus
