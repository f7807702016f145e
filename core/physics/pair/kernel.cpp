#include "core/physics/pair/kernel.hpp"

#include "core/physics/pair/event_located_contact.hpp"
#include "core/physics/pair/fixed_step_contact.hpp"

#if defined(__x86_64__) || defined(__aarch64__)
#include "core/physics/pair/kernel_lanes.hpp"
#endif

namespace locus {
void integrateOneByOne(ContactBatch& batch) {
  std::visit(
      [&]<class Law>(Law /*law*/, auto scheme) {
        if constexpr (ForceLaw<Law>) {
          for (std::size_t i = 0; i < batch.count; ++i) {
            const ContactEquations<Law, double> equations{batch.parameters,
                                                          {batch.arrivalX[i], batch.arrivalY[i]}};
            const ContactResult<double> result = integrate(scheme, equations, batch.lead[i]);
            batch.kickX[i] = result.state.kick.x;
            batch.kickY[i] = result.state.kick.y;
            batch.contactTime[i] = result.contactTime;
            batch.maxOverlap[i] = result.maxOverlap;
            batch.orbitalChange[i] = equations.orbitalChange(result.state);
          }
        }
      },
      batch.law, batch.integrator);
}

std::vector<Kernel> availableKernels() {
  std::vector<Kernel> kernels{integrateOneByOne};
#if defined(__x86_64__)
  kernels.push_back(integrateInLanes<xsimd::sse2>);
  if (__builtin_cpu_supports("avx2")) kernels.push_back(integrateWithAvx2);
#elif defined(__aarch64__)
  kernels.push_back(integrateInLanes<xsimd::neon64>);
#endif
  return kernels;
}

Kernel widestKernel() {
  return availableKernels().back();
}

}  // namespace locus
