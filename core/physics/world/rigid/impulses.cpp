#include "core/physics/world/rigid/impulses.hpp"

#include "core/physics/laws/rigid.hpp"

namespace locus {

void satisfy(std::span<Constraint> constraints, const Bodies& bodies, double tolerance,
             std::size_t mostSweeps) {
  for (const Constraint& pair : constraints) bodies.apply(pair, pair.impulse);
  double previous = 0;
  for (std::size_t sweep = 1;; ++sweep) {
    double largest = 0;
    double squares = 0;
    for (Constraint& pair : constraints) {
      const double inverseMass = bodies.inverseMass[pair.first] + bodies.inverseMass[pair.second];
      const double change =
          greater(Rigid::stoppingImpulse(1 / inverseMass, pair.leastParting - bodies.parting(pair)),
                  -pair.impulse);
      pair.impulse += change;
      bodies.apply(pair, change);
      pair.change = change;
      largest = greater(largest, abs(change) * inverseMass);
      squares += square(change) * inverseMass;
    }
    // Ending on a sweep leaves no impulse that pulls.
    if (largest <= tolerance || sweep == mostSweeps) return;
    const double carry = squares < previous ? squares / previous : 0;
    previous = squares;
    for (Constraint& pair : constraints) {
      const double extra = carry * pair.trend;
      pair.impulse += extra;
      bodies.apply(pair, extra);
      pair.trend = extra + pair.change;
    }
  }
}

}  // namespace locus
