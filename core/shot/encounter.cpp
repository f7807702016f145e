#include "core/shot/encounter.hpp"

#include "core/shot/encounters/at_a_distance.hpp"
#include "core/shot/encounters/impulse.hpp"
#include "core/shot/encounters/relativistic.hpp"
#include "core/shot/encounters/soft_contact.hpp"
#include "core/shot/encounters/sticking.hpp"

namespace locus {

std::unique_ptr<const Encounter> encounterOf(const Setup& setup) {
  if (setup.isRelativistic()) return relativisticImpulse(setup);
  return std::visit([&](const auto& law) { return encounterUnder(law, setup); },
                    setup.material.law());
}

}  // namespace locus
