#pragma once

#include "core/math/lanes.hpp"
#include "core/physics/pair/event_located_contact.hpp"
#include "core/physics/pair/fixed_step_contact.hpp"
#include "core/physics/pair/kernel.hpp"

namespace locus {

/// The laws and integrators of a single shot, instantiated for vector lanes.
template <class Real>
struct LanesKernel {
  ContactBatch* batch;

  template <class Law, class Scheme>
  [[gnu::flatten]] void operator()(Law /*law*/, Scheme scheme) const {
    if constexpr (ForceLaw<Law>) {
      for (std::size_t i = 0; i < ContactBatch::size; i += Real::width) {
        const ContactEquations<Law, Real> equations{
            batch->parameters, {Real::load(&batch->arrivalX[i]), Real::load(&batch->arrivalY[i])}};
        const ContactResult<Real> result =
            integrate(scheme, equations, Real::load(&batch->lead[i]));
        result.state.kick.x.store(&batch->kickX[i]);
        result.state.kick.y.store(&batch->kickY[i]);
        result.contactTime.store(&batch->contactTime[i]);
        result.maxOverlap.store(&batch->maxOverlap[i]);
        equations.orbitalChange(result.state).store(&batch->orbitalChange[i]);
      }
    }
  }
};

template <class Arch>
void integrateInLanes(ContactBatch& batch) {
  std::visit(LanesKernel<Lanes<Arch, 6>>{&batch}, batch.law, batch.integrator);
}

}  // namespace locus
