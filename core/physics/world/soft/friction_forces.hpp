#pragma once

#include <map>
#include <tuple>

#include "core/base/for_each_where.hpp"
#include "core/base/reserve.hpp"
#include "core/physics/world/soft/frictional_contact.hpp"
#include "core/physics/world/soft/particles.hpp"
#include "core/physics/world/soft/run_monitor.hpp"
#include "core/physics/world/soft/spins.hpp"

namespace locus {

/// The contact forces among soft balls that have friction, materials of their own or wall segments.
///
/// Each block keeps a list of its contacts from step to step, with their constants and their
/// tangential springs. A contact that spans two blocks is in both, and both work out the same
/// numbers.
template <ForceLaw Law>
class FrictionForces {
public:
  /// A tangential spring remembers how far its contact has slipped.
  static constexpr bool hasMemory = true;

  FrictionForces(const World& world, const Particles& particles, RunMonitor& monitor)
      : world_(&world),
        particles_(&particles),
        monitor_(&monitor),
        spins_(world, particles.blocks.size()),
        isUniform_(std::ranges::all_of(
            world.balls, [](const Ball& ball) { return *ball.own == OwnProperties{}; })),
        lists_(particles.blocks.size()),
        saved_(lists_.size()) {
    findInverseInertias();
    for (const Ball& ball : world.balls) {
      const double restitution = world.restitutionOf(ball);
      if (!dampings_.contains(restitution))
        dampings_[restitution] = world.material.withRestitution(restitution).between(1).damping;
    }
  }

  /// Renews the block's accelerations. Doing so again at the same time changes nothing.
  void find(Block& block, double time) {
    Lists& lists = lists_[placeOf(block)];
    const bool isRepeat = lists.time == time;
    const double dt = isRepeat ? 0 : world_->dt;
    lists.time = time;
    const std::size_t older = lists.pairs.size();
    addNewPairs(block, lists);
    // One more than the block has balls, to take what belongs to other blocks.
    thread_local std::vector<Loads::Sum> scratch;
    scratch.assign(block.end - block.begin + 1, {});
    const Loads loads{scratch, block.begin};
    followPairs(lists, older, dt, loads);
    followWalls(block, lists, dt, loads);
    storeAccelerations(block, lists, loads);
  }

  /// Calls `visit` with the two places of each contact, at least once.
  template <class Visit>
  void forEachContact(const Block& block, const Visit& visit) const {
    const Lists& lists = lists_[placeOf(block)];
    for (const Contact& contact : lists.pairs) visit(contact.first, contact.second);
    for (const Contact& contact : lists.walls) visit(contact.first, contact.second);
  }

  [[nodiscard]] double tangentialEnergy() const {
    double sum = 0;
    for (const Block& block : particles_->blocks) {
      const Lists& lists = lists_[placeOf(block)];
      for (const Contact& contact : lists.pairs)
        sum += block.shareOf(contact.second) * contact.spring.energy();
      for (const Contact& contact : lists.walls) sum += contact.spring.energy();
    }
    return sum;
  }

  /// Sorting moves contacts to other blocks, so their springs are set aside until they are found
  /// again.
  void prepareForSearch() {
    setAside_.clear();
    for (Lists& lists : lists_) {
      for (const std::vector<Contact>* contacts : {&lists.pairs, &lists.walls}) {
        for (const Contact& contact : *contacts)
          setAside_.emplace_back(keyOf(contact), contact.spring);
      }
      lists.pairs.clear();
      lists.walls.clear();
    }
    std::ranges::sort(setAside_, {}, &SetAside::first);
  }
  void afterSorting() { findInverseInertias(); }
  void finishSearch() { setAside_.clear(); }

  void kick(double dt, const Block& block) {
    spins_.kick(placeOf(block), lists_[placeOf(block)].turnings, dt);
  }
  void drift(double dt, const Block& block) { spins_.drift(placeOf(block), dt); }

  /// For a round of steps, which may have to be undone.
  void save(const Block& block) {
    const Lists& lists = lists_[placeOf(block)];
    Lists& saved = saved_[placeOf(block)];
    reserveSparingly(saved.pairs, lists.pairs.size());
    std::tie(saved.pairs, saved.walls, saved.time) = std::tie(lists.pairs, lists.walls, lists.time);
    spins_.save(placeOf(block));
  }
  void restore(const Block& block) {
    Lists& lists = lists_[placeOf(block)];
    std::swap(lists, saved_[placeOf(block)]);
    lists.closeRenewals = 0;
    spins_.restore(placeOf(block));
  }
  void endRound() { spins_.forgetSaved(); }

  /// Sets each ball's spin and angle, after a further kick and then a part of a step.
  void addRotation(std::span<Motion> motions, double kick, double time) const {
    for (PartnerId ball = 0; ball < motions.size(); ++ball) {
      motions[ball].spin = spins_.spinOf(ball);
      motions[ball].angle = spins_.angleOf(ball, time);
    }
    for (const Lists& lists : lists_) {
      for (const auto [ball, angularAcceleration] : lists.turnings) {
        motions[ball].spin += angularAcceleration * (kick + time);
        motions[ball].angle += angularAcceleration * (kick + time / 2) * time;
      }
    }
  }

private:
  using Contact = FrictionalContact;
  using Touch = ContactMotion<double>;

  /// A close pair that does not touch.
  struct Waiting {
    ClosePair pair;
    std::uint32_t nearPlace = 0;
  };

  struct alignas(64) Lists {
    std::vector<Contact> pairs;
    std::vector<Contact> walls;       ///< In order of the ball's place, and then the wall.
    std::vector<Contact> olderWalls;  ///< Scratch.
    std::vector<Waiting> waiting;
    std::size_t closeRenewals = 0;  ///< The block's, when `waiting` was made.
    std::vector<Turning> turnings;
    double time = 0;  ///< Up to which the springs have been stretched.
  };

  using SetAside = std::pair<Pair, TangentialSpring<double>>;

  static Pair keyOf(const Contact& contact) {
    return {std::min(contact.ids.first, contact.ids.second),
            std::max(contact.ids.first, contact.ids.second)};
  }

  [[nodiscard]] std::size_t placeOf(const Block& block) const {
    return static_cast<std::size_t>(&block - particles_->blocks.data());
  }

  void findInverseInertias() {
    inverseInertia_.resize(particles_->id.size());
    for (std::size_t i = 0; i < inverseInertia_.size(); ++i) {
      const double inertia =
          isUniform_ ? world_->inertia : world_->inertiaOf(world_->balls[particles_->id[i]]);
      inverseInertia_[i] = particles_->inverseMass[i] / inertia / square(particles_->radius[i]);
    }
  }

  [[nodiscard]] double inverseReducedMass(const Contact& contact) const {
    return particles_->inverseMass[contact.first] +
           (isWall(contact.second) ? 0 : particles_->inverseMass[contact.second]);
  }

  /// A pair takes the lesser restitution and the lesser friction. At a wall the ball's own count.
  [[nodiscard]] Contact newContact(std::uint32_t first, PartnerId second) const {
    Contact contact{first, second, {particles_->idOf(first), particles_->idOf(second)}};
    const bool wall = isWall(second);
    const Ball& a = world_->balls[isUniform_ ? 0 : contact.ids.first];
    const Ball& b = wall || isUniform_ ? a : world_->balls[contact.ids.second];
    const Vec2 inverseRimMass{particles_->inverseMass[first] / world_->inertiaOf(a),
                              wall ? 0 : particles_->inverseMass[second] / world_->inertiaOf(b)};
    const double inverseMass = inverseReducedMass(contact);
    contact.radius = {particles_->radius[first], wall ? 0 : particles_->radius[second]};

    contact.damping = dampings_.at(lesser(world_->restitutionOf(a), world_->restitutionOf(b))) /
                      sqrt(inverseMass);
    contact.friction = lesser(world_->frictionOf(a), world_->frictionOf(b));
    contact.stiffnessRatio = inverseMass / (inverseMass + (inverseRimMass.x + inverseRimMass.y));
    const auto kept = std::ranges::lower_bound(setAside_, keyOf(contact), {}, &SetAside::first);
    if (kept != setAside_.end() && kept->first == keyOf(contact)) contact.spring = kept->second;
    return contact;
  }

  static void renewWaiting(const Block& block, Lists& lists) {
    std::vector<std::uint8_t> isListed(block.near.size());
    for (const Contact& contact : lists.pairs) isListed[contact.nearPlace] = 1;
    lists.waiting.clear();
    reserveSparingly(lists.waiting, block.close.size());
    forEachWhere(
        block.close.size(), [&](std::size_t i) { return isListed[block.closePlaces[i]] == 0; },
        [&](std::size_t i) { lists.waiting.push_back({block.close[i], block.closePlaces[i]}); });
    lists.closeRenewals = block.closeRenewals;
  }

  /// They join in the order of `near`, since that of `waiting` depends on when it was renewed.
  void addNewPairs(const Block& block, Lists& lists) const {
    if (lists.closeRenewals != block.closeRenewals) renewWaiting(block, lists);
    const Vec2* const position = particles_->position.data();
    std::vector<Waiting>& waiting = lists.waiting;
    thread_local std::vector<std::size_t> touching;
    touching.clear();
    forEachWhere(
        waiting.size(), [&](std::size_t i) { return waiting[i].pair.touches(position); },
        [&](std::size_t i) { touching.push_back(i); });
    const std::ptrdiff_t older = std::ssize(lists.pairs);
    reserveSparingly(lists.pairs, lists.pairs.size() + touching.size());
    for (; !touching.empty(); touching.pop_back()) {
      const auto [pair, nearPlace] = std::exchange(waiting[touching.back()], waiting.back());
      waiting.pop_back();
      lists.pairs.emplace_back(newContact(pair.first, pair.second)).nearPlace = nearPlace;
    }
    std::ranges::sort(lists.pairs.begin() + older, lists.pairs.end(), {}, &Contact::nearPlace);
  }

  [[gnu::cold]] void checkDeep(const Contact& contact, const Touch& at, double time) const {
    monitor_->check({contact.ids.first, contact.ids.second, at.overlap, at.passingOverlap,
                     at.approach(), 1 / inverseReducedMass(contact)},
                    time);
  }

  /// The time for which a contact that was not in the list has slipped.
  [[nodiscard]] double slipTimeOfNew(const Contact& contact, const Touch& at, double time) const {
    const bool wasSetAside = contact.spring.stiffness > 0;
    return wasSetAside || time == 0 ? 0 : timeInContact(world_->dt, at.overlap, at.approach());
  }

  /// Of as many pairs as `Real` has lanes.
  template <class Real>
  [[nodiscard]] ContactMotion<Real> motionOf(const Contact* pairs) const {
    const auto difference = [&](const std::vector<Vec2>& of) {
      return gathered<Real>(
          [&](std::size_t i) { return of[pairs[i].first] - of[pairs[i].second]; });
    };
    const Vector<Real> apart = difference(particles_->position);
    const Real distance = length(apart);
    const Vector<Real> radius = gathered<Real>([&](std::size_t i) { return pairs[i].radius; });
    const Real reach = radius.x + radius.y;
    return {apart * (1.0 / distance), reach - distance, reach, difference(particles_->velocity),
            gathered<Real>([&](std::size_t i) {
              return Vec2{spins_.spinOf(pairs[i].ids.first), spins_.spinOf(pairs[i].ids.second)};
            })};
  }

  /// A pair that has parted gives its place to the last. `dt` is nothing for one that has just been
  /// added.
  void followPair(Lists& lists, std::size_t place, std::optional<double> dt,
                  const Loads& loads) const {
    Contact& contact = lists.pairs[place];
    const Touch at = motionOf<double>(&contact);
    // Exactly on top of each other, there is no way to push.
    const bool pushes = at.overlap > 0 && at.overlap < at.passingOverlap;
    if (!pushes) {
      lists.waiting.push_back(
          {{contact.first, contact.second, at.passingOverlap}, contact.nearPlace});
      contact = lists.pairs.back();
      lists.pairs.pop_back();
      return;
    }
    if (2 * at.overlap > at.passingOverlap) checkDeep(contact, at, lists.time);
    addContactForces<Law>(&contact, at, world_->material.stiffness(),
                          dt ? *dt : slipTimeOfNew(contact, at, lists.time), loads);
  }

  /// The same for several pairs at once. Returns false, and does nothing, if one has parted or is
  /// deep.
  [[gnu::flatten]] bool followInLanes(Contact* pairs, double dt, const Loads loads) const {
    const ContactMotion<BaselineLanes> at = motionOf<BaselineLanes>(pairs);
    if (any(!(at.overlap > BaselineLanes(0.0)) || at.overlap * 2.0 > at.passingOverlap))
      return false;
    addContactForces<Law>(pairs, at, world_->material.stiffness(), dt, loads);
    return true;
  }

  /// From the last pair to the first. Those from `older` on have just been added.
  void followPairs(Lists& lists, std::size_t older, double dt, const Loads& loads) const {
    constexpr std::size_t width = widthOf<BaselineLanes>;
    std::size_t left = lists.pairs.size();
    while (left > older) followPair(lists, --left, std::nullopt, loads);
    while (left > 0) {
      const std::size_t begin = left - std::min(left, width);
      if (left >= width && followInLanes(&lists.pairs[begin], dt, loads)) left = begin;
      while (left > begin) followPair(lists, --left, dt, loads);
    }
  }

  void storeAccelerations(Block& block, Lists& lists, const Loads& loads) const {
    const std::size_t most =
        std::min(loads.sums.size(), 2 * lists.pairs.size() + lists.walls.size());
    if (block.accelerations.size() < most) block.accelerations.resize(most + most / 4);
    reserveSparingly(lists.turnings, most);
    lists.turnings.resize(most);
    std::size_t count = 0;
    forEachWhere(
        loads.sums.size() - 1,
        [&](std::size_t i) {
          return abs(loads.sums[i].force.x) + abs(loads.sums[i].force.y) +
                     abs(loads.sums[i].torque) !=
                 0;
        },
        [&](std::size_t i) {
          const auto ball = static_cast<std::uint32_t>(block.begin + i);
          const PartnerId id = particles_->id[ball];
          block.accelerations[count] = {loads.sums[i].force * particles_->inverseMass[ball], ball};
          lists.turnings[count++] = {id, loads.sums[i].torque * inverseInertia_[ball]};
        });
    block.accelerationCount = count;
    lists.turnings.resize(count);
  }

  void followWalls(const Block& block, Lists& lists, double dt, const Loads& loads) const {
    const Particles& balls = *particles_;
    lists.olderWalls.swap(lists.walls);
    lists.walls.clear();
    auto older = lists.olderWalls.begin();
    for (const std::uint32_t a : block.closeToWalls) {
      const double radius = balls.radius[a];
      world_->walls.forEachTouching(
          balls.position[a], radius, [&](PartnerId wall, const WallGeometry& geometry) {
            while (older != lists.olderWalls.end() &&
                   Pair{older->first, older->second} < Pair{a, wall})
              ++older;
            const bool known = older != lists.olderWalls.end() &&
                               Pair{older->first, older->second} == Pair{a, wall};
            Contact& contact = lists.walls.emplace_back(known ? *older : newContact(a, wall));
            const Touch at{geometry.normal,
                           radius - geometry.distance,
                           isSegment(wall) ? radius : 2 * radius,
                           balls.velocity[a],
                           {spins_.spinOf(contact.ids.first), 0}};
            if (2 * at.overlap > at.passingOverlap) checkDeep(contact, at, lists.time);
            addContactForces<Law>(&contact, at, world_->material.stiffness(),
                                  known ? dt : slipTimeOfNew(contact, at, lists.time), loads);
          });
    }
  }

  const World* world_;
  const Particles* particles_;
  RunMonitor* monitor_;
  Spins spins_;
  bool isUniform_;  ///< Whether no ball has properties of its own. The world's list need then not
                    ///< be read.
  std::vector<double> inverseInertia_;  ///< In the order of the particle arrays.
  std::map<double, double>
      dampings_;  ///< For a reduced mass of 1, by restitution, since each takes a search.
  std::vector<Lists> lists_;  ///< For each block.
  std::vector<Lists> saved_;
  std::vector<SetAside> setAside_;
};

}  // namespace locus
