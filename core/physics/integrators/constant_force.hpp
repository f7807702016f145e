#pragma once

#include <string_view>

namespace locus {

/// The classic step: x += (v + a dt / 2) dt, then v += a dt. It is Verlet with the second kick
/// taken from the stale force, which makes it first order and adds energy in every contact.
struct ConstantForce {
  static constexpr std::string_view name = "constant-force";

  template <class System, class Real>
  static void step(System& system, const Real& dt) {
    system.kick(dt * 0.5);
    system.drift(dt);
    system.kick(dt * 0.5);
    system.updateForces();
  }
};

}  // namespace locus
