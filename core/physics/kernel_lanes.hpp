#pragma once

#include "core/math/lanes.hpp"
#include "core/physics/gridded_contact.hpp"
#include "core/physics/kernel.hpp"
#include "core/physics/located_contact.hpp"

namespace locus {

/// The laws and integrators of a single shot, instantiated for vector lanes.
template <class Real>
struct LanesKernel {
  ContactBatch* batch;

  template <class Law, class Scheme>
  [[gnu::flatten]] void operator()(Law /*law*/, Scheme scheme) const {
    if constexpr (ForceLaw<Law>) {
      for (std::size_t i = 0; i < ContactBatch::size; i += Real::width) {
        const Encounter<Law, Real> encounter{
            batch->pairing, {Real::load(&batch->arrivalX[i]), Real::load(&batch->arrivalY[i])}};
        const Passage<Real> passage = integrate(scheme, encounter, Real::load(&batch->lead[i]));
        passage.state.kick.x.store(&batch->kickX[i]);
        passage.state.kick.y.store(&batch->kickY[i]);
        passage.contactTime.store(&batch->contactTime[i]);
        passage.maxOverlap.store(&batch->maxOverlap[i]);
      }
    }
  }
};

template <class Arch>
void integrateInLanes(ContactBatch& batch) {
  std::visit(LanesKernel<Lanes<Arch, 6>>{&batch}, batch.law, batch.integrator);
}

}  // namespace locus
