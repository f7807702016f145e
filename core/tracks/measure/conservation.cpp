#include "core/tracks/measure/conservation.hpp"

namespace locus::fit {

Conservation conservationOf(const Collision& hit, const Pucks& pucks) {
  Conservation totals;
  double momentumVariance = 0;
  double energyVariance = 0;
  for (const auto& [puck, mass] : {std::pair{&hit.striker, 1.0},
                                   std::pair{&hit.target, pucks.targetMass / pucks.strikerMass}}) {
    totals.momentumBefore += puck->incoming * mass;
    totals.momentumMagnitudes += length(puck->incoming) * mass;
    totals.momentumChange += (puck->outgoing - puck->incoming) * mass;
    totals.energyBefore += mass * squaredLength(puck->incoming) / 2;
    totals.energyChange +=
        mass * (squaredLength(puck->outgoing) - squaredLength(puck->incoming)) / 2;
    momentumVariance +=
        square(mass) * (squaredLength(puck->incomingError) + squaredLength(puck->outgoingError));
    energyVariance += square(mass) * (squaredLength(puck->incoming * puck->incomingError.x) +
                                      squaredLength(puck->outgoing * puck->outgoingError.x));
  }
  totals.momentumError = sqrt(momentumVariance);
  totals.energyError = sqrt(energyVariance);
  return totals;
}

}  // namespace locus::fit
