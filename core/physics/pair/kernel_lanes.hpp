#pragma once

#include "core/math/lanes.hpp"
#include "core/physics/pair/fixed_step_contact.hpp"
#include "core/physics/pair/kernel.hpp"
#include "core/physics/pair/regularised_contact.hpp"
#include "core/physics/pair/taylor_friction.hpp"

namespace locus {

/// The laws and integrators of a single shot, instantiated for vector lanes.
template <class Arch>
struct LanesKernel {
  /// Several registers in flight hide the latency of roots and quotients. `precise` has few of
  /// those, and needs all the registers for one.
  using ManyRegisters = Lanes<Arch, 6>;
  using OneRegister = Lanes<Arch, 1>;

  ContactBatch* batch;

  template <class Law, class Scheme>
  void operator()(Law /*law*/, Scheme scheme) const {
    if constexpr (ForceLaw<Law>) {
      if constexpr (!FixedStep<Scheme>) {
        batch->friction ? runWithFriction<Law, OneRegister>() : run<Law, OneRegister>(scheme);
      } else {
        batch->friction ? integrateOneByOne(*batch) : run<Law, ManyRegisters>(scheme);
      }
    }
  }

  template <class Law, class Real, class Scheme>
  [[gnu::flatten]] void run(Scheme scheme) const {
    for (std::size_t i = 0; i < batch->count; i += Real::width) {
      const ContactEquations<Law, Real> equations = load<Law, Real>(i);
      store(i, equations, integrate(scheme, equations, Real::load(&batch->lead[i])));
    }
  }

  template <class Law, class Real>
  [[gnu::flatten]] void runWithFriction() const {
    for (std::size_t i = 0; i < batch->count; i += Real::width) {
      const FrictionEquations<Law, Real> equations{load<Law, Real>(i), *batch->friction};
      const auto result = integrate(Precise{}, equations, Real(0.0));
      store(i, equations, result);
      result.state.spinChange.x.store(&batch->strikerSpinChange[i]);
      result.state.spinChange.y.store(&batch->targetSpinChange[i]);
    }
  }

  template <class Law, class Real>
  [[nodiscard]] ContactEquations<Law, Real> load(std::size_t i) const {
    return {batch->parameters, {Real::load(&batch->arrivalX[i]), Real::load(&batch->arrivalY[i])}};
  }

  void store(std::size_t i, const auto& equations, const auto& result) const {
    result.state.kick.x.store(&batch->kickX[i]);
    result.state.kick.y.store(&batch->kickY[i]);
    result.contactTime.store(&batch->contactTime[i]);
    result.maxOverlap.store(&batch->maxOverlap[i]);
    equations.orbitalChange(result.state).store(&batch->orbitalChange[i]);
  }
};

template <class Arch>
void integrateInLanes(ContactBatch& batch) {
  std::visit(LanesKernel<Arch>{&batch}, batch.law, batch.integrator);
}

}  // namespace locus
