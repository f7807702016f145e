#include "core/physics/pair/kernel.hpp"

#include "core/physics/pair/fixed_step_contact.hpp"
#include "core/physics/pair/fixed_step_friction.hpp"
#include "core/physics/pair/regularised_contact.hpp"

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
            const auto store = [&](const auto& result) {
              batch.kickX[i] = result.state.kick.x;
              batch.kickY[i] = result.state.kick.y;
              batch.contactTime[i] = result.contactTime;
              batch.maxOverlap[i] = result.maxOverlap;
              batch.orbitalChange[i] = equations.orbitalChange(result.state);
              return result.state;
            };
            if (batch.friction) {
              const FrictionState end = store(integrate(
                  scheme, FrictionEquations<Law>{equations, *batch.friction}, batch.lead[i]));
              batch.strikerSpinChange[i] = end.spinChange.x;
              batch.targetSpinChange[i] = end.spinChange.y;
            } else {
              store(integrate(scheme, equations, batch.lead[i]));
            }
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
  if (__builtin_cpu_supports("avx512f")) kernels.push_back(integrateWithAvx512);
#elif defined(__aarch64__)
  kernels.push_back(integrateInLanes<xsimd::neon64>);
#endif
  return kernels;
}

Kernel widestKernel() {
  return availableKernels().back();
}

}  // namespace locus
