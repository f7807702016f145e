#pragma once

#include "core/tracks/measure/measurement.hpp"

namespace locus {

/// A sum over both balls. Its errors include those of the masses, and what the table does during a
/// long contact.
struct Total {
  Estimate before;
  Estimate after;
  Estimate change;
};

struct Totals {
  Total px;
  Total py;
  Total energy;  ///< Without spin.

  [[nodiscard]] Vec2 momentum(Estimate Total::* when) const {
    return {(px.*when).value, (py.*when).value};
  }
  [[nodiscard]] double momentumError() const {
    return std::hypot(px.change.error, py.change.error);
  }
};

Totals totalsOf(const Measurement& shot);

}  // namespace locus
