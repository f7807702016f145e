#pragma once

#include "core/shot/encounter.hpp"

namespace locus {

/// Balls that overlap, and whose contact is integrated.
std::unique_ptr<const Encounter> softContact(const Setup& setup);

template <ForceLaw Law>
std::unique_ptr<const Encounter> encounterUnder(Law /*law*/, const Setup& setup) {
  return softContact(setup);
}

PairParameters pairParametersOf(const Setup& setup);

}  // namespace locus
