// The only file compiled with -mavx512f. As with kernel_avx2.cpp, a test checks that it shares no
// inline function with other files.

#include "core/physics/pair/kernel_lanes.hpp"

namespace locus {

void integrateWithAvx512(ContactBatch& batch) {
  integrateInLanes<xsimd::avx512f>(batch);
}

}  // namespace locus
