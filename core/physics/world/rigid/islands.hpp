#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <queue>
#include <span>
#include <utility>
#include <vector>

#include "core/physics/world/rigid/bodies.hpp"
#include "core/physics/world/rigid/contact_pairs.hpp"
#include "core/physics/world/rigid/solver.hpp"

namespace locus {

/// Resting contact. A dying bounce would take infinitely many hits, so a pair that is pressed
/// together and barely bounces is taken to rest. An island is a group of free balls connected by
/// resting pairs.
///
/// Each island takes substeps of its own. A substep finds the contact forces that keep its pairs
/// from approaching (Moreau, 1988), and those give each ball a constant acceleration until the
/// next. A single ball on flat walls needs no further substep, and nor does an island that has
/// stopped moving and sleeps. A hit wakes either.
///
/// A large pile is hit too often to take a substep each time, and forces that outlast a hit could
/// add energy. So its substep gives their whole impulse at once, and its balls then fall freely
/// (the leapfrog method).
class Islands {
public:
  Islands(RigidBodies& bodies, ContactPairs& pairs);

  /// The approach speed up to which a hit makes this pair rest instead of bounce.
  [[nodiscard]] double restSpeed(const ContactPair& pair, const ContactGeometry& contact) const;
  /// Follows a hit on a free ball: releases the resting pairs that it was knocked out of, and sees
  /// that whatever still rests gets a substep. Adds to `changed` the other balls that now fall.
  void wake(std::uint32_t ball, double now, std::vector<std::uint32_t>& changed);

  /// Brings a resting pair's next substep forward, if they would sink too far before it.
  void stepBeforeSinking(const ContactPair& pair, const ContactGeometry& contact, double now);
  /// Whether the pair loses energy, and a ball of it belongs to a large pile that is moving.
  [[nodiscard]] bool isInLargePile(const ContactPair& pair) const {
    return (waitsForSubstep(pair.first) || waitsForSubstep(bodies_->bodyOf(pair.second))) &&
           !bodies_->keepsEnergy(pair.first, pair.second);
  }

  /// When the ball's path next changes; infinity if no substep is due.
  [[nodiscard]] double nextSubstepOf(std::uint32_t body) const { return states_[body].nextSubstep; }
  /// The time of the earliest substep of any island.
  [[nodiscard]] double nextSubstep();
  /// Takes that substep, and returns the island's balls.
  std::span<const std::uint32_t> substep();

private:
  /// What a ball shares with the others of its island.
  struct Pile {
    double restSpeed = 0;  ///< Zero unless the ball presses on another ball.
    double slop = 0;
    bool isLarge = false;
  };
  struct BallState {
    double nextSubstep = infinity;
    double lastSubstep = -infinity;
    Pile pile;
    bool wasInPile = false;
    bool collected = false;  ///< Whether it is in `balls_`.
    Vec2 stillAt;            ///< Where it has stayed since `stillSince`.
    double stillRimTravel = 0;
    bool gripped = false;  ///< Whether friction acts on it, and so can stop its spin.
    double stillSince = infinity;
    double sampledSpeed = 0;
    double speedSampledAt = 0;
    std::size_t speedRises = 0;  ///< From one sample to the next, in a row.
  };
  struct Contact {
    ContactPair* pair;
    ContactGeometry geometry;
  };

  [[nodiscard]] bool waitsForSubstep(std::uint32_t body) const {
    return states_[body].pile.isLarge && states_[body].nextSubstep < infinity;
  }
  /// With no gravity nothing presses for long, so there are only impulses.
  [[nodiscard]] bool takesImpulses() const { return isLargePile_ || bodies_->gravity == 0; }
  [[nodiscard]] std::uint32_t partnerOf(std::uint32_t ball, const ContactPair& pair) const {
    return pair.first == ball ? bodies_->bodyOf(pair.second) : pair.first;
  }
  void schedule(std::uint32_t ball, double time);
  void collect(std::uint32_t seed);
  [[nodiscard]] bool joinsIsland(const ContactPair& pair, std::uint32_t ball) const;
  void chooseSubstep();
  void releaseParted();

  void solveForces();
  void storeForces();
  void giveImpulses();

  void correctPositions();
  [[nodiscard]] bool settlesOnWalls();
  [[nodiscard]] bool gathersSpeed(std::uint32_t ball);
  [[nodiscard]] bool fallsAsleep();
  [[nodiscard]] Constraint constraintOf(const Contact& contact) const;
  [[nodiscard]] std::size_t iterations() const;
  [[nodiscard]] double extraWorkFactor() const;

  RigidBodies* bodies_;
  ContactPairs* pairs_;
  std::vector<BallState> states_;                ///< For every body.
  using Due = std::pair<double, std::uint32_t>;  ///< A time and a ball.
  std::priority_queue<Due, std::vector<Due>, std::greater<>> due_;

  // The island that is taking its substep.
  double now_ = 0;
  double slop_ = 0;
  bool isRoughPile_ = false;  ///< Whether it has several balls, and friction.
  bool isLargePile_ = false;  ///< Whether it has many balls, and loses energy.
  double dt_ = 0;
  double accelerationError_ = 0;  ///< What the solver of the forces left over.
  std::vector<std::uint32_t> balls_;
  std::vector<PairIndex> indices_;
  std::vector<Contact> contacts_;
  std::vector<Constraint> constraints_;  ///< One for each contact.
  std::vector<Vec2> correction_;         ///< For every body; zero between substeps.
};

}  // namespace locus
