#include "core/physics/world/rigid/islands.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/limits.hpp"
#include "core/physics/world/rigid/time_of_impact.hpp"

namespace locus {

Islands::Islands(RigidBodies& bodies, ContactPairs& pairs)
    : bodies_(&bodies), pairs_(&pairs), states_(bodies.count + 1), correction_(bodies.count + 1) {}

double Islands::restSpeed(const ContactPair& pair, const ContactGeometry& contact) const {
  const std::uint32_t second = bodies_->bodyOf(pair.second);
  const double pressing =
      greater(contact.closingAcceleration(), 0.0) +
      pair.force * (bodies_->inverseMass[pair.first] + bodies_->inverseMass[second]);
  const auto speedToRise = [&](double height) {
    return sqrt(2 * pressing * height * contact.reach);
  };
  if (bodies_->keepsEnergy(pair.first, pair.second)) return speedToRise(rigid::leastElasticBounce);
  const double inPile = greater(states_[pair.first].pile.restSpeed, states_[second].pile.restSpeed);
  return inPile > 0 ? inPile : speedToRise(rigid::leastBounce);
}

void Islands::wake(std::uint32_t ball, double now, std::vector<std::uint32_t>& changed) {
  if (waitsForSubstep(ball)) return;
  for (const PairIndex index : pairs_->of(ball)) {
    if (!pairs_->all[index].resting) continue;
    const std::uint32_t partner = partnerOf(ball, pairs_->all[index]);
    if (!waitsForSubstep(partner)) continue;
    states_[ball].pile = states_[partner].pile;
    return schedule(ball, states_[partner].nextSubstep);
  }
  // The hit itself may have ended the last resting contact, whose force must end with it.
  if (bodies_->acceleration[ball] != bodies_->world->gravity) schedule(ball, now);
  for (const PairIndex index : pairs_->of(ball)) {
    ContactPair& pair = pairs_->all[index];
    if (!pair.resting) continue;
    schedule(ball, now);
    const ContactGeometry contact = bodies_->geometry(pair.first, pair.second, now);
    if (-contact.approach() <= restSpeed(pair, contact) + rigid::negligibleSpeed * contact.speeds) {
      continue;
    }
    // Of the two, the one that was held up falls freely until its next substep.
    const bool firstIsAbove = dot(contact.normal, bodies_->world->gravity) < 0;
    const std::uint32_t above = firstIsAbove ? pair.first : bodies_->bodyOf(pair.second);
    if (pair.force > 0 && bodies_->isFree(above)) {
      bodies_->advanceTo(above, now);
      bodies_->acceleration[above] = bodies_->world->gravity;
      bodies_->rimAcceleration[above] = 0;
      changed.push_back(above);
    }
    pair.resting = false;
    pair.force = pair.frictionForce = 0;
    if (bodies_->isFree(partnerOf(ball, pair))) schedule(partnerOf(ball, pair), now);
  }
}

void Islands::stepBeforeSinking(const ContactPair& pair, const ContactGeometry& contact,
                                double now) {
  const std::uint32_t ball = bodies_->isFree(pair.first) ? pair.first : pair.second;
  const double room = contact.gap + rigid::mostOverlap * states_[ball].pile.slop;
  if (states_[ball].nextSubstep < infinity)
    schedule(ball, now + timeToWall(room, -contact.approach(), -contact.closingAcceleration()));
}

void Islands::schedule(std::uint32_t ball, double time) {
  if (time >= states_[ball].nextSubstep) return;
  states_[ball].nextSubstep = time;
  due_.emplace(time, ball);
}

double Islands::nextSubstep() {
  while (!due_.empty() && due_.top().first != states_[due_.top().second].nextSubstep) due_.pop();
  return due_.empty() ? infinity : due_.top().first;
}

std::span<const std::uint32_t> Islands::substep() {
  now_ = nextSubstep();
  collect(due_.top().second);
  chooseSubstep();
  releaseParted();
  solveForces();
  storeForces();
  correctPositions();
  if (takesImpulses()) giveImpulses();

  const bool done = contacts_.empty() || settlesOnWalls() || fallsAsleep();
  for (const std::uint32_t ball : balls_) {
    BallState& state = states_[ball];
    state.collected = false;
    state.wasInPile |= isRoughPile_ || static_cast<double>(balls_.size()) > rigid::coarsePile;
    state.lastSubstep = now_;
    state.nextSubstep = infinity;
    if (!done) schedule(ball, greater(now_ + dt_, std::nextafter(now_, infinity)));
  }
  return balls_;
}

/// Finds the island of `seed`, and brings its balls to the present.
void Islands::collect(std::uint32_t seed) {
  balls_ = {seed};
  states_[seed].collected = true;
  indices_.clear();
  for (std::size_t i = 0; i < balls_.size(); ++i) {
    const std::uint32_t ball = balls_[i];
    bodies_->advanceTo(ball, now_);
    for (const PairIndex index : pairs_->of(ball)) {
      ContactPair& pair = pairs_->all[index];
      pair.hitsSinceSubstep = 0;
      if (!pair.resting && !joinsIsland(pair, ball)) continue;
      pair.resting = true;
      const std::uint32_t partner = partnerOf(ball, pair);
      if (partner > ball || !bodies_->isFree(partner)) indices_.push_back(index);
      if (bodies_->isFree(partner) && !std::exchange(states_[partner].collected, true)) {
        balls_.push_back(partner);
      }
    }
  }
  sortAndMerge(indices_);
  contacts_.clear();
  const std::size_t stride = balls_.size() > rigid::smallIsland ? rigid::contactStride : 1;
  for (std::size_t start = 0; start < stride; ++start) {
    for (std::size_t i = start; i < indices_.size(); i += stride) {
      ContactPair& pair = pairs_->all[indices_[i]];
      contacts_.push_back({&pair, bodies_->geometry(pair.first, pair.second, now_)});
    }
  }
}

/// Position correction can press a ball into a neighbour or a wall. That pair must then rest too,
/// or nothing would push back. Outside a pile, an overlap within the slop may be a real bounce.
bool Islands::joinsIsland(const ContactPair& pair, std::uint32_t ball) const {
  const ContactGeometry contact = bodies_->geometry(pair.first, pair.second, now_);
  const Pile& pile = states_[ball].pile;
  const double near = pile.isLarge ? pile.slop : -contact.tolerance;
  if (pile.restSpeed > 0 && contact.gap < near && abs(contact.approach()) <= pile.restSpeed)
    return true;
  const double slop = rigid::slopPerRadius * contact.reach;
  return contact.gap < -slop && square(contact.approach()) <= slop * bodies_->gravity;
}

void Islands::chooseSubstep() {
  const auto balls = static_cast<double>(balls_.size());
  double smallestRadius = infinity;
  for (const std::uint32_t ball : balls_)
    smallestRadius = lesser(smallestRadius, bodies_->radius[ball]);
  bool losesEnergy = false;
  isRoughPile_ = isLargePile_ = false;
  for (const auto& [pair, geometry] : contacts_) {
    losesEnergy |= !bodies_->keepsEnergy(pair->first, pair->second);
    isRoughPile_ |= balls > 1 && bodies_->frictionOf(pair->first, pair->second) > 0;
    isLargePile_ |= std::exchange(pair->deferred, false);
  }
  isLargePile_ |= losesEnergy && balls_.size() > rigid::smallIsland;

  slop_ = rigid::slopPerRadius * (isRoughPile_ ? 1 : lesser(1.0, balls / rigid::largeIsland));
  if (losesEnergy && (balls > rigid::coarsePile || states_[balls_[0]].wasInPile))
    slop_ = std::clamp(rigid::slopPerRadius * square(balls / rigid::coarsePile),
                       rigid::leastCoarseSlop, rigid::mostCoarseSlop);
  slop_ *= smallestRadius;
  dt_ = lesser(sqrt(slop_ / bodies_->gravity), limits::largest);
  for (const auto& [pair, geometry] : contacts_) {
    const double turning = bodies_->gravity > 0
                               ? abs(geometry.sliding()) * geometry.curvature
                               : length(geometry.relative.velocity) / smallestRadius;
    dt_ = lesser(dt_, rigid::slidePerSubstep / turning);
  }
}

void Islands::releaseParted() {
  std::erase_if(contacts_, [&](const Contact& contact) {
    ContactPair& pair = *contact.pair;
    const BallState& first = states_[pair.first];
    const BallState& second = states_[bodies_->bodyOf(pair.second)];
    // In a pile, forces come and go from one substep to the next, so a pair without one stays.
    const bool unloaded = pair.force == 0 && first.pile.restSpeed + second.pile.restSpeed == 0 &&
                          pair.lastHit < greater(first.lastSubstep, second.lastSubstep);
    if (!unloaded &&
        contact.geometry.gap <= rigid::partedGap * slop_ + contact.geometry.tolerance) {
      return false;
    }
    pair.resting = false;
    pair.force = pair.frictionForce = 0;
    return true;
  });
}

Constraint Islands::constraintOf(const Contact& contact) const {
  return {contact.pair->first, bodies_->bodyOf(contact.pair->second), contact.geometry.normal};
}

/// How many times two slops the deepest overlap is, from 1 to rigid::mostExtraWork.
double Islands::extraWorkFactor() const {
  double deepest = 0;
  for (const Contact& contact : contacts_) deepest = greater(deepest, -contact.geometry.gap);
  return std::clamp(std::floor(deepest / (2 * slop_)), 1.0, rigid::mostExtraWork);
}

std::size_t Islands::iterations() const {
  return static_cast<std::size_t>(extraWorkFactor()) *
         (isRoughPile_ ? rigid::substepWork / (contacts_.size() + 1) : rigid::smoothIterations);
}

/// Finds the constant forces that leave no pair approaching at the end of the substep. The solver
/// works one derivative up here: its velocities are accelerations, and its impulses are forces.
void Islands::solveForces() {
  constraints_.clear();
  for (const Contact& contact : contacts_) {
    const ContactGeometry& at = contact.geometry;
    Constraint& constraint = constraints_.emplace_back(constraintOf(contact));
    constraint.impulse = contact.pair->force;
    // Under a force, half of the approach remains on average while it is being stopped.
    const double gap =
        (abs(at.gap) > at.tolerance ? at.gap : 0) - (takesImpulses() ? 0 : at.approach() * dt_ / 2);
    constraint.minSeparatingVelocity = (at.approach() - greater(gap, 0.0) / dt_) / dt_;
    if (!takesImpulses()) {
      // The force acts along the normal of the middle of the substep, so that it does no work on a
      // ball that slides around another.
      constraint.normal =
          unit(at.normal + perpendicular(at.normal) * (at.sliding() * at.curvature * dt_ / 2));
      constraint.minSeparatingVelocity -= square(at.sliding()) * at.curvature;
    }
    constraint.friction = bodies_->frictionOf(contact.pair->first, contact.pair->second);
    if (constraint.friction == 0) continue;
    constraint.frictionImpulse = contact.pair->frictionForce;
    constraint.wantedSlip = -bodies_->velocities().slip(constraint) / dt_;
  }
  for (const std::uint32_t ball : balls_) {
    // An impulse must set the mean velocity of the substep, to which gravity adds only half.
    bodies_->acceleration[ball] = bodies_->world->gravity / (takesImpulses() ? 2 : 1);
    bodies_->rimAcceleration[ball] = 0;
  }
  const double tolerance = isLargePile_   ? rigid::pileForceTolerance
                           : isRoughPile_ ? rigid::frictionForceTolerance
                                          : rigid::forceTolerance;
  accelerationError_ = solveConstraints(
      constraints_, bodies_->accelerations(),
      {tolerance * slop_ / square(dt_), std::max(rigid::leastForceIterations, iterations())});
}

void Islands::giveImpulses() {
  const Vec2 gravity = bodies_->world->gravity;
  for (const std::uint32_t ball : balls_) {
    bodies_->velocity[ball] +=
        (std::exchange(bodies_->acceleration[ball], gravity) - gravity / 2) * dt_;
    bodies_->rimSpeed[ball] += std::exchange(bodies_->rimAcceleration[ball], 0) * dt_;
  }
}

void Islands::storeForces() {
  const SolverBodies accelerations = bodies_->accelerations();
  for (const std::uint32_t ball : balls_) {
    states_[ball].pile = {0, slop_, isLargePile_};
    states_[ball].gripped = false;
  }
  for (std::size_t i = 0; i < contacts_.size(); ++i) {
    const Constraint& solved = constraints_[i];
    ContactPair& pair = *contacts_[i].pair;
    const bool loaded = solved.impulse * accelerations.inverseReducedMass(solved) >
                        rigid::forceTolerance * bodies_->gravity;
    pair.force = loaded ? solved.impulse : 0;
    pair.frictionForce = loaded ? solved.frictionImpulse : 0;
    if (loaded && solved.friction > 0)
      states_[solved.first].gripped = states_[solved.second].gripped = true;
    pair.allowedApproach = greater(contacts_[i].geometry.gap, 0.0) / dt_;
    if (!(loaded || isLargePile_) || isWall(pair.second) ||
        bodies_->keepsEnergy(pair.first, pair.second))
      continue;
    for (const std::uint32_t body : {solved.first, solved.second}) {
      if (bodies_->isFree(body)) states_[body].pile.restSpeed = rigid::pileRestSlops * slop_ / dt_;
    }
  }
}

/// Moves overlapping balls apart without giving them speed.
void Islands::correctPositions() {
  double last = -infinity;
  for (const std::uint32_t ball : balls_) last = greater(last, states_[ball].lastSubstep);
  const double most = rigid::mostCorrection * slop_ * lesser(1.0, (now_ - last) / dt_);
  const double ignored = isLargePile_ ? rigid::ignoredOverlap * slop_ : 0;
  const auto overlaps = [&](const Contact& one) {
    return one.geometry.gap < -one.geometry.tolerance - ignored;
  };
  if (most == 0 || std::ranges::none_of(contacts_, overlaps)) return;
  for (std::size_t i = 0; i < contacts_.size(); ++i) {
    constraints_[i] = constraintOf(contacts_[i]);
    constraints_[i].minSeparatingVelocity = lesser(-contacts_[i].geometry.gap, most);
  }
  solveConstraints(
      constraints_, {correction_, bodies_->inverseMass},
      {rigid::positionTolerance * slop_,
       std::max(rigid::leastPositionIterations, extraWorkFactor() > 1 ? iterations() : 0)});
  // A row that is almost wedged would need a large move to gain a little room.
  double farthest = most;
  for (const std::uint32_t ball : balls_) farthest = greater(farthest, length(correction_[ball]));
  for (const std::uint32_t ball : balls_)
    bodies_->position[ball] += std::exchange(correction_[ball], {}) * (most / farthest);
}

/// Whether the island is one ball that slides freely or rolls on the box, whose forces will not
/// change. If so, this removes the rounding that would slowly take it off them.
bool Islands::settlesOnWalls() {
  const double slow = rigid::forceTolerance * bodies_->gravity * dt_;
  const bool steady =
      balls_.size() == 1 && std::ranges::all_of(contacts_, [&](const Contact& one) {
        const bool rolls =
            bodies_->frictionOf(one.pair->first, one.pair->second) == 0 ||
            (contacts_.size() == 1 && abs(bodies_->velocities().slip(constraintOf(one))) <= slow &&
             abs(bodies_->accelerations().slip(constraintOf(one))) * dt_ <= slow);
        return isWall(one.pair->second) && !isSegment(one.pair->second) && rolls &&
               one.pair->force > 0 && abs(one.geometry.gap) <= one.geometry.tolerance &&
               abs(one.geometry.approach()) <= slow;
      });
  if (!steady) return false;
  for (const Contact& contact : contacts_) {
    const Vec2 normal = contact.geometry.normal;
    for (Vec2* vector : {&bodies_->velocity[balls_[0]], &bodies_->acceleration[balls_[0]]}) {
      *vector -= normal * dot(normal, *vector);
    }
  }
  return true;
}

/// Whether the ball has been gaining speed for a while, by more than the solver's error. However
/// slow it still is, it is then leaving an unstable balance, or starting down a slope.
bool Islands::gathersSpeed(std::uint32_t ball) {
  BallState& state = states_[ball];
  const double elapsed = now_ - state.speedSampledAt;
  if (square(elapsed) * bodies_->gravity > square(rigid::speedSampleTime) * bodies_->radius[ball]) {
    const double speed = length(bodies_->velocity[ball]);
    const double gain = speed - state.sampledSpeed;
    state.sampledSpeed = speed;
    const double noise = rigid::negligibleAcceleration * bodies_->gravity + accelerationError_;
    const bool rose = gain > noise * elapsed;
    state.speedRises = rose ? state.speedRises + 1 : 0;
    state.speedSampledAt = now_;
  }
  return state.speedRises >= rigid::unstableRises;
}

/// Stops the island if all of its balls have stayed in place for long enough, and will stay there.
bool Islands::fallsAsleep() {
  bool still = true;
  for (const std::uint32_t ball : balls_) {
    BallState& state = states_[ball];
    const double turned = state.gripped ? abs(bodies_->rimTravel[ball] - state.stillRimTravel) : 0;
    if (state.stillSince == infinity ||
        length(bodies_->position[ball] - state.stillAt) + turned > rigid::sleepTravel * slop_) {
      state.stillRimTravel = bodies_->rimTravel[ball];
      state.stillAt = bodies_->position[ball];
      state.stillSince = now_;
    }
    still &= !gathersSpeed(ball);
    still &=
        now_ - state.stillSince > rigid::sleepTime * sqrt(bodies_->radius[ball] / bodies_->gravity);
  }
  if (!still) return false;
  for (const std::uint32_t ball : balls_) {
    bodies_->velocity[ball] = bodies_->acceleration[ball] = {};
    bodies_->rimAcceleration[ball] = 0;
    if (states_[ball].gripped) bodies_->rimSpeed[ball] = 0;
    states_[ball].stillSince = infinity;
  }
  return true;
}

}  // namespace locus
