// The only file compiled with -mavx2. The linker could pick its copy of any inline function that
// it shares with other files, so it is always optimised, and a test checks that it shares none.

#include "core/physics/pair/kernel_lanes.hpp"

namespace locus {

void integrateWithAvx2(ContactBatch& batch) {
  integrateInLanes<xsimd::avx2>(batch);
}

}  // namespace locus
