#include "core/physics/world/rigid/solver.hpp"

#include <algorithm>
#include <array>

#include <boost/container/static_vector.hpp>

#include "core/physics/laws/rigid.hpp"
#include "core/physics/world/rigid/direct_solver.hpp"
#include "core/physics/world/rigid/tuning.hpp"

namespace locus {
namespace {

/// How much one iteration changed.
struct Residual {
  double largest = 0;  ///< The largest change of a separating velocity.
  double energy = 0;   ///< The squared changes of impulse over the reduced masses, summed.
  double scale = 0;    ///< The largest velocity that one impulse gives. Its rounding is the least
                       ///< that can be left.

  void add(double change, double inverseMass) {
    largest = greater(largest, abs(change) * inverseMass);
    energy += square(change) * inverseMass;
  }
};

/// A copy of one pair's velocities and masses, which can stay in registers while both of its
/// impulses are worked out.
class Partners {
public:
  Partners(const Constraint& pair, const SolverBodies& bodies)
      : pair_{.first = 0, .second = 1, .normal = pair.normal},
        places_{pair.first, pair.second},
        isRough_(pair.friction > 0) {
    for (std::size_t i = 0; i < 2; ++i) {
      velocity_[i] = bodies.velocity[places_[i]];
      inverseMass_[i] = bodies.inverseMass[places_[i]];
      if (!isRough_) continue;
      rimSpeed_[i] = bodies.rimSpeed[places_[i]];
      inverseRimMass_[i] = bodies.inverseRimMass[places_[i]];
    }
  }

  void copyTo(const SolverBodies& bodies) const {
    for (std::size_t i = 0; i < 2; ++i) {
      bodies.velocity[places_[i]] = velocity_[i];
      if (isRough_) bodies.rimSpeed[places_[i]] = rimSpeed_[i];
    }
  }

  /// Ends the approach, as far as an impulse that never pulls can.
  void relaxNormal(Constraint& pair, Residual& residual) {
    const double inverseMass = copy().inverseReducedMass(pair_);
    const double wanted = Rigid::stoppingImpulse(
        pair.reducedMass, pair.minSeparatingVelocity - copy().separatingVelocity(pair_));
    const double change = greater(wanted, -pair.impulse);
    pair.lastChange = change;
    pair.impulse += change;
    copy().apply(pair_, change);
    residual.add(change, inverseMass);
    residual.scale = greater(residual.scale, pair.impulse * inverseMass);
  }

  /// Ends the slip, as far as friction allows.
  void relaxFriction(Constraint& pair, Residual& residual) {
    if (!isRough_) return;
    const double limit = pair.friction * greater(pair.impulse, 0.0);
    const double wanted =
        pair.frictionImpulse + (copy().slip(pair_) - pair.wantedSlip) * pair.slipMass;
    const double total = lesser(greater(wanted, -limit), limit);
    const double change = total - pair.frictionImpulse;
    pair.lastFrictionChange = change;
    pair.frictionImpulse = total;
    copy().applyFriction(pair_, change);
    residual.add(change, copy().inverseSlipMass(pair_));
  }

  /// Goes on along the direction of the earlier iterations, by Fletcher and Reeves's factor `beta`.
  void conjugateStep(Constraint& pair, double beta) {
    const double extra = beta * pair.searchDirection;
    pair.impulse += extra;
    copy().apply(pair_, extra);
    pair.searchDirection = extra + pair.lastChange;
    if (!isRough_) return;
    const double extraFriction = beta * pair.frictionDirection;
    pair.frictionImpulse += extraFriction;
    copy().applyFriction(pair_, extraFriction);
    pair.frictionDirection = extraFriction + pair.lastFrictionChange;
  }

private:
  SolverBodies copy() { return {velocity_, inverseMass_, rimSpeed_, inverseRimMass_}; }

  Constraint pair_;  ///< Between places 0 and 1 of the arrays below.
  std::array<std::uint32_t, 2> places_;
  bool isRough_;
  std::array<Vec2, 2> velocity_;
  std::array<double, 2> inverseMass_{}, rimSpeed_{}, inverseRimMass_{};
};

template <class Work>
[[gnu::flatten]] void forEachPair(std::span<Constraint> constraints, const SolverBodies bodies,
                                  const Work& work) {
  for (Constraint& pair : constraints) {
    Partners partners(pair, bodies);
    work(partners, pair);
    partners.copyTo(bodies);
  }
}

/// Meets each constraint in turn, as if it were the only one.
[[gnu::flatten]] Residual iterate(std::span<Constraint> constraints, const SolverBodies& bodies) {
  Residual residual;
  forEachPair(constraints, bodies, [&](Partners& partners, Constraint& pair) {
    partners.relaxNormal(pair, residual);
    partners.relaxFriction(pair, residual);
  });
  return residual;
}

void findMasses(std::span<Constraint> constraints, const SolverBodies& bodies) {
  for (Constraint& pair : constraints) {
    pair.reducedMass = 1 / bodies.inverseReducedMass(pair);
    if (pair.friction > 0) pair.slipMass = 1 / bodies.inverseSlipMass(pair);
  }
}

/// Applies the constraints' impulses this many times.
void applyAll(std::span<const Constraint> constraints, const SolverBodies& bodies, double times) {
  for (const Constraint& pair : constraints) {
    bodies.apply(pair, times * pair.impulse);
    if (pair.friction > 0) bodies.applyFriction(pair, times * pair.frictionImpulse);
  }
}

double solveByIterations(std::span<Constraint> constraints, const SolverBodies& bodies,
                         SolverLimits limits) {
  findMasses(constraints, bodies);
  applyAll(constraints, bodies, 1);
  double previous = 0;
  for (std::size_t iterations = 1;; ++iterations) {
    const Residual residual = iterate(constraints, bodies);
    // The other step can leave an impulse that pulls, so the last step is always an iteration.
    if (residual.largest <= limits.tolerance) return 0;
    if (iterations >= limits.mostIterations || residual.largest <= rigid::rounding * residual.scale)
      return residual.largest;
    const double beta = residual.energy < previous ? residual.energy / previous : 0;
    forEachPair(constraints, bodies, [beta](Partners& partners, Constraint& pair) {
      partners.conjugateStep(pair, beta);
    });
    previous = residual.energy;
  }
}

/// The heaviest free body's mass over the lightest's.
double massRatio(std::span<const Constraint> constraints, const SolverBodies& bodies) {
  double least = infinity;
  double most = 0;
  for (const Constraint& pair : constraints) {
    for (const double inverse : {bodies.inverseMass[pair.first], bodies.inverseMass[pair.second]}) {
      if (inverse > 0) least = lesser(least, inverse);
      most = greater(most, inverse);
    }
  }
  return most / least;
}

}  // namespace

double solveConstraints(std::span<Constraint> constraints, const SolverBodies& bodies,
                        SolverLimits limits) {
  const bool isSmall = constraints.size() <= rigid::smallGroup;
  const bool areAlike =
      constraints.size() < 2 || massRatio(constraints, bodies) <= rigid::mostIteratedRatio;
  if (constraints.size() < 2 || (areAlike && !isSmall))
    return solveByIterations(constraints, bodies, limits);
  if (isSmall) {
    const boost::container::static_vector<Constraint, rigid::smallGroup> guess(constraints.begin(),
                                                                               constraints.end());
    const double left =
        solveByIterations(constraints, bodies, {limits.tolerance, rigid::smallGroupIterations});
    if (left <= (areAlike ? rigid::nearlyConverged * limits.tolerance : 0)) return left;
    applyAll(constraints, bodies, -1);
    std::copy(guess.begin(), guess.end(), constraints.begin());
  }
  solveDirectly(constraints, bodies, limits.tolerance);
  return 0;
}

void solveFriction(std::span<Constraint> constraints, const SolverBodies& bodies,
                   SolverLimits limits) {
  findMasses(constraints, bodies);
  for (std::size_t iterations = 0; iterations < limits.mostIterations; ++iterations) {
    Residual residual;
    forEachPair(constraints, bodies, [&](Partners& partners, Constraint& pair) {
      partners.relaxFriction(pair, residual);
    });
    if (residual.largest <= limits.tolerance) return;
  }
}

}  // namespace locus
