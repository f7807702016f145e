#include "core/physics/world/rigid/impulses.hpp"

#include "core/physics/laws/rigid.hpp"

namespace locus {

void satisfy(std::span<Constraint> constraints, const Bodies& bodies, double tolerance,
             int mostSweeps) {
  for (const Constraint& pair : constraints) bodies.apply(pair, pair.impulse);
  for (int sweep = 0; sweep < mostSweeps; ++sweep) {
    double largest = 0;
    for (Constraint& pair : constraints) {
      const double inverseMass = bodies.inverseMass[pair.first] + bodies.inverseMass[pair.second];
      const double change =
          greater(Rigid::stoppingImpulse(1 / inverseMass, pair.leastParting - bodies.parting(pair)),
                  -pair.impulse);
      pair.impulse += change;
      bodies.apply(pair, change);
      largest = greater(largest, abs(change) * inverseMass);
    }
    if (largest <= tolerance) return;
  }
}

}  // namespace locus
