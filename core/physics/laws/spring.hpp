#pragma once

#include "core/physics/force_law.hpp"

namespace locus {

/// Hooke's law: force = stiffness x overlap.
struct Spring {
  static constexpr std::string_view name = "spring";
  static constexpr double exponent = 1;

  template <class Real>
  static Response<Real> respond(const Real& overlap) {
    return {.elastic = overlap, .viscous = 1.0};
  }
};

}  // namespace locus
