#pragma once

#include <string_view>

namespace locus {

/// Velocity Verlet (Swope and others, 1982): second order and reversible. It keeps energy well
/// inside a contact, but not across the kinks in the force where the contact begins and ends.
struct Verlet {
  static constexpr std::string_view name = "verlet";

  template <class System, class Real>
  static void step(System& system, const Real& dt) {
    system.kick(dt * 0.5);
    system.drift(dt);
    system.updateForces();
    system.kick(dt * 0.5);
  }
};

}  // namespace locus
