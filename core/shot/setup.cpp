#include "core/shot/setup.hpp"

#include "core/math/round_number.hpp"

namespace locus {

double Setup::step() const {
  if (material.isRigid()) return 0;
  if (dt) return *dt;
  // `precise` reaches rounding error at this step. The others get the classic 0.01 for the
  // classic shot, and as many steps through any other contact.
  if (std::holds_alternative<Precise>(integrator))
    return contactTime() / (material.actsAtDistance() ? 8 : 6);
  return roundDown(contactTime() / 200);
}

}  // namespace locus
