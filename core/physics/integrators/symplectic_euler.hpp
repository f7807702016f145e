#pragma once

#include <string_view>

namespace locus {

/// The symplectic Euler method (Cromer, 1981): v += a dt, and then x += v dt with the new velocity.
/// Between two times with no force it gives the positions of Verlet, so a shot is second order.
struct SymplecticEuler {
  static constexpr std::string_view name = "symplectic-euler";

  template <class System, class Real>
  static void step(System& system, const Real& dt) {
    system.kick(dt);
    system.drift(dt);
    system.updateForces();
  }
};

}  // namespace locus
