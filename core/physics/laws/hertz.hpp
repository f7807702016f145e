#pragma once

#include "core/physics/force_law.hpp"

namespace locus {

/// Hertz's law for elastic spheres (Hertz, 1882), whose contact patch widens under load: force =
/// stiffness x overlap^1.5. The dashpot is that of Tsuji, Tanaka and Ishida (1992).
struct Hertz {
  static constexpr std::string_view name = "hertz";
  static constexpr double exponent = 1.5;

  template <class Real>
  static Response<Real> respond(const Real& overlap) {
    const Real root = sqrt(greater(overlap, Real(0.0)));
    return {.elastic = overlap * root, .viscous = sqrt(root)};
  }
};

}  // namespace locus
