#pragma once

#include <string_view>

namespace locus {

/// Euler's method: x += v dt and v += a dt, both from the old values. It is first order, and adds
/// energy in every contact.
struct Euler {
  static constexpr std::string_view name = "euler";

  template <class System, class Real>
  static void step(System& system, const Real& dt) {
    system.drift(dt);
    system.kick(dt);
    system.updateForces();
  }
};

}  // namespace locus
