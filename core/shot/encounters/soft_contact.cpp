#include "core/shot/encounters/soft_contact.hpp"

#include "core/physics/pair/fixed_step_contact.hpp"
#include "core/physics/pair/fixed_step_friction.hpp"
#include "core/physics/pair/regularised_contact.hpp"
#include "core/shot/encounters/deflection.hpp"
#include "core/shot/encounters/for_theory.hpp"

namespace locus {
namespace {

FrictionParameters frictionParametersOf(const Setup& setup) {
  const double mass = setup.reducedMass();
  return {setup.material.friction(),
          {setup.striker.radius, setup.target.radius},
          {setup.striker.spin, setup.target.spin},
          {mass / setup.momentOfInertia(setup.striker), mass / setup.momentOfInertia(setup.target)},
          setup.inertia / (1 + setup.inertia)};
}

/// Snapshots inside the contact are part-steps of the integrator itself.
template <class Equations, class Scheme>
class SampledContact {
public:
  SampledContact(const LabFrame& frame, const Equations& equations)
      : frame_(frame),
        equations_(equations),
        lead_(gridLead(frame.touch, equations_.parameters.dt)),
        end_(integrate(Scheme{}, equations_, lead_)) {}

  [[nodiscard]] std::vector<Phase> phases() const {
    return {approachPhase(frame_.setup, frame_.offset, frame_.touch.time),
            Phase{PhaseKind::Contact, frame_.touch.time + greater(end_.time, end_.contactTime),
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

class SoftContact final : public Encounter {
public:
  using Encounter::Encounter;

  [[nodiscard]] HitEffect effectOf(const Touch& touch) const override {
    const std::optional<Touch> one = touch;
    HitEffect effect;
    effectsOf({&one, 1}, {&effect, 1}, integrateOneByOne);
    return effect;
  }

  void effectsOf(std::span<const std::optional<Touch>> touches, std::span<HitEffect> effects,
                 Kernel kernel) const override {
    ContactBatch batch{.law = setup.material.law(),
                       .integrator = setup.integrator,
                       .parameters = parameters_,
                       .count = touches.size()};
    if (setup.material.hasFriction()) batch.friction = frictionParametersOf(setup);
    batch.arrivalX.fill(-setup.closingSpeed());  // Spare lanes run a head-on hit, which is ignored.
    const bool onGrid = !std::holds_alternative<Precise>(setup.integrator);
    for (std::size_t i = 0; i < touches.size(); ++i) {
      if (!touches[i]) continue;
      batch.arrivalX[i] = touches[i]->arrival.x;
      batch.arrivalY[i] = touches[i]->arrival.y;
      if (onGrid) batch.lead[i] = gridLead(*touches[i], parameters_.dt);
    }
    (touches.size() == 1 ? integrateOneByOne : kernel)(batch);
    for (std::size_t i = 0; i < touches.size(); ++i) {
      effects[i] = {.kick = {batch.kickX[i], batch.kickY[i]},
                    .spinChange = {batch.strikerSpinChange[i], batch.targetSpinChange[i]},
                    .orbitalChange = batch.orbitalChange[i],
                    .contactTime = batch.contactTime[i],
                    .maxOverlap = batch.maxOverlap[i]};
      if (!touches[i]) effects[i] = {};
    }
  }

  [[nodiscard]] std::vector<Phase> phases(double offset, const Touch& touch) const override {
    const LabFrame frame{setup, offset, touch};
    const auto sampled = [&]<class Law, class Scheme>(Law, Scheme) -> std::vector<Phase> {
      if constexpr (ForceLaw<Law>) {
        const ContactEquations<Law, double> smooth{parameters_, touch.arrival};
        if (!setup.material.hasFriction())
          return SampledContact<ContactEquations<Law, double>, Scheme>(frame, smooth).phases();
        return SampledContact<FrictionEquations<Law>, Scheme>(frame,
                                                              {smooth, frictionParametersOf(setup)})
            .phases();
      }
      return {};
    };
    return std::visit(sampled, setup.material.law(), setup.integrator);
  }

  [[nodiscard]] theory::Prediction predict(double offset, double tolerance) const override {
    const Material& material = setup.material;
    const theory::Potential potential{material.stiffness(), exponentOf(material.law()).value_or(1),
                                      setup.reducedMass() * square(setup.speed) / 2};
    if (material.hasFriction())
      return theory::softWithFriction(spinningHitOf(setup, offset), potential, tolerance);
    if (material.isElastic()) return theory::elastic(hitOf(setup, offset), potential);
    return withSpinsUnchanged(
        theory::damped(hitOf(setup, offset), potential, material.restitution(), tolerance), setup);
  }

private:
  PairParameters parameters_ = pairParametersOf(setup);
};

}  // namespace

std::unique_ptr<const Encounter> softContact(const Setup& setup) {
  return std::make_unique<SoftContact>(setup);
}

PairParameters pairParametersOf(const Setup& setup) {
  const double mass = setup.reducedMass();
  const SpringDashpot pair = setup.material.between(mass);
  return {setup.reach(),
          {pair.stiffness / mass, pair.damping / mass},
          setup.contactTime(),
          setup.step()};
}

}  // namespace locus
