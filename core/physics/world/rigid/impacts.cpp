#include "core/physics/world/rigid/impacts.hpp"

#include <algorithm>

#include "core/base/ranges.hpp"

namespace locus {

std::span<const Constraint> Impacts::resolve(std::span<const PairIndex> pairs, double now) {
  now_ = now;
  indices_.assign(pairs.begin(), pairs.end());
  if (indices_.size() > 1) sortAndMerge(indices_);
  const Outcome outcome = classify();
  prepare();
  outcome == Outcome::Rebound ? rebound() : stop();
  if (outcome == Outcome::Collapse) acceptResidual();
  const auto keepsEnergy = [&](PairIndex index) {
    return bodies_->keepsEnergy(pairs_->all[index].first, pairs_->all[index].second);
  };
  if (outcome == Outcome::Collapse && std::ranges::all_of(indices_, keepsEnergy)) {
    for (std::size_t i = 0; i < constraints_.size(); ++i) {
      const Vec2 closing = velocitiesBefore_[i][1] - velocitiesBefore_[i][0];
      lostByWedging_ += constraints_[i].impulse * dot(closing, constraints_[i].normal) / 2;
    }
  }
  if (sink_) report();
  return constraints_;
}

/// Marks the slow pairs as resting, and adds to the impact any pairs that collapse with it.
Impacts::Outcome Impacts::classify() {
  std::vector<PairIndex> collapsing;
  bool rebounds = false;
  for (const PairIndex index : indices_) {
    ContactPair& pair = pairs_->all[index];
    const ContactGeometry contact = bodies_->geometry(pair.first, pair.second, now_);
    const double slow = islands_->restSpeed(pair, contact) +
                        rigid::negligibleSpeed * contact.speeds + pair.acceptedResidual;
    const bool inPile = islands_->isInLargePile(pair);
    pair.deferred = inPile && ++pair.hitsSinceSubstep > rigid::mostHitsPerSubstep;
    pair.resting = pair.deferred || contact.approach() <= slow;
    pair.allowedApproach = 0;
    if (pair.resting) {
      pair.lastHit = now_;
      continue;
    }
    rebounds = true;
    if (!inPile) pair.force = pair.frictionForce = 0;
    if (collapsing.empty()) collapsing = collapse_.noteHit(index, contact, now_);
  }
  if (collapsing.empty()) return rebounds ? Outcome::Rebound : Outcome::Rest;
  for (const PairIndex index : collapsing) {
    ContactPair& pair = pairs_->all[index];
    if (bodies_->keepsEnergy(pair.first, pair.second)) continue;
    pair.resting = true;
    pair.deferred |= collapsing.size() > rigid::smallIsland;
  }
  // A large collapse would set off many more around it, so a substep solves them all at once.
  if (pairs_->all[collapsing.front()].deferred) return Outcome::Rest;
  append(indices_, collapsing);
  sortAndMerge(indices_);
  return Outcome::Collapse;
}

void Impacts::prepare() {
  constraints_.clear();
  velocitiesBefore_.clear();
  for (const PairIndex index : indices_) {
    const ContactPair& pair = pairs_->all[index];
    const std::uint32_t second = bodies_->bodyOf(pair.second);
    bodies_->advanceTo(pair.first, now_);
    bodies_->advanceTo(second, now_);
    constraints_.push_back(
        {pair.first, second, bodies_->geometry(pair.first, pair.second, now_).normal});
    velocitiesBefore_.push_back({bodies_->velocity[pair.first], bodies_->velocity[second]});
  }
}

double Impacts::fastestBefore() const {
  double fastest = 0;
  for (const auto& [first, second] : velocitiesBefore_)
    fastest = greater(fastest, length(first) + length(second));
  return fastest;
}

SolverLimits Impacts::solverLimits() const {
  const std::size_t count = constraints_.size();
  return {rigid::rounding * fastestBefore(),
          count == 1 ? 1 : std::max(rigid::leastImpactIterations, rigid::impactWork / count)};
}

void Impacts::setFriction(double divisor) {
  for (std::size_t i = 0; i < constraints_.size(); ++i) {
    const ContactPair& pair = pairs_->all[indices_[i]];
    constraints_[i].friction = bodies_->frictionOf(pair.first, pair.second) / divisor;
  }
}

/// Stops every approach, and what slip friction allows.
void Impacts::stop() {
  setFriction(1);
  solveConstraints(constraints_, bodies_->velocities(), solverLimits());
}

/// Stops every approach, and then adds the rebound. Hits that are solved together take their least
/// restitution, since unequal ones could add energy.
void Impacts::rebound() {
  const SolverBodies velocities = bodies_->velocities();
  solveConstraints(constraints_, velocities, solverLimits());
  double restitution = 1;
  for (const PairIndex index : indices_)
    restitution = lesser(
        restitution, bodies_->restitutionOf(pairs_->all[index].first, pairs_->all[index].second));
  for (Constraint& hit : constraints_) {
    const double total = Rigid::withRebound(hit.impulse, restitution);
    velocities.apply(hit, total - hit.impulse);
    hit.impulse = total;
  }
  if (bodies_->rotates) addFriction();
}

/// Friction::impulse for several hits at once: it ends what slip it can within a smaller limit, and
/// then adds the reversal. That can only lower the energy.
void Impacts::addFriction() {
  const double reversal = bodies_->world->material.friction().tangentialRestitution;
  setFriction(1 + reversal);
  const SolverBodies velocities = bodies_->velocities();
  const SolverLimits limits = solverLimits();
  solveFriction(constraints_, velocities,
                {limits.tolerance, std::min(limits.mostIterations, rigid::leastImpactIterations)});
  for (std::size_t i = 0; const Constraint& hit : constraints_) {
    velocities.applyFriction(hit, reversal * hit.frictionImpulse);
    pairs_->all[indices_[i++]].rapidLoss +=
        hit.impulse > 0 ? abs(hit.frictionImpulse) / hit.impulse : 0;
  }
}

/// What the solver leaves of a collapse would cause another at once, and in a row that is almost
/// wedged that would never end. So the more often a pair has collapsed, the more it accepts.
void Impacts::acceptResidual() {
  const double fastest = fastestBefore();
  for (const PairIndex index : indices_) {
    ContactPair& pair = pairs_->all[index];
    const double growth = square(square(static_cast<double>(++pair.collapses)));
    pair.acceptedResidual =
        rigid::collapseResidual * growth * greater(fastest, pair.fastestRapidHit);
  }
}

void Impacts::report() const {
  for (std::size_t i = 0; i < constraints_.size(); ++i) {
    const Constraint& hit = constraints_[i];
    const ContactPair& pair = pairs_->all[indices_[i]];
    if (hit.impulse <= 0) continue;
    sink_({now_, pair.first, pair.second, velocitiesBefore_[i],
           std::array{bodies_->velocity[hit.first], bodies_->velocity[hit.second]}});
  }
}

}  // namespace locus
