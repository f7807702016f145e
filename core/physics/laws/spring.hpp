#pragma once

#include "core/physics/force_law.hpp"

namespace locus {

/// Hooke's law: force = stiffness x overlap. With a dashpot it is the linear contact of Cundall and
/// Strack (1979), and Schwager and Poeschel (2007) give its restitution when it may not pull.
struct Spring {
  static constexpr std::string_view name = "spring";
  static constexpr double exponent = 1;

  template <class Real>
  static Response<Real> respond(const Real& overlap) {
    return {.elastic = overlap, .viscous = 1.0};
  }
};

}  // namespace locus
