// The rigid engine goes from one event to the next. There are four kinds: a hit (impacts.hpp), a
// substep of balls that rest (islands.hpp), a change of state on a table (tabletop.hpp), and the
// end of the neighbour list (contact_pairs.hpp).

#include <algorithm>
#include <functional>
#include <map>
#include <memory>
#include <queue>
#include <tuple>

#include <boost/pending/disjoint_sets.hpp>

#include "core/base/error.hpp"
#include "core/base/language.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/physics/motion.hpp"
#include "core/physics/world/invariants.hpp"
#include "core/physics/world/rigid/bodies.hpp"
#include "core/physics/world/rigid/impacts.hpp"
#include "core/physics/world/rigid/islands.hpp"
#include "core/physics/world/rigid/solver.hpp"
#include "core/physics/world/rigid/tabletop.hpp"
#include "core/physics/world/rigid/time_of_impact.hpp"
#include "core/physics/world/simulation.hpp"
#include "core/physics/world/world.hpp"

namespace locus {
namespace {

struct PredictedHit {
  double time = 0;
  PairIndex pair = 0;
  std::uint32_t eventCount = 0;  ///< Of both partners, when the hit was predicted.

  bool operator>(const PredictedHit& other) const {
    return std::tie(time, pair) > std::tie(other.time, other.pair);
  }
};

class RigidEngine final : public Simulation {
public:
  RigidEngine(const World& world, const HitSink& sink, TableShot* record = nullptr)
      : bodies_(world),
        pairs_(bodies_),
        islands_(bodies_, pairs_),
        impacts_(bodies_, pairs_, islands_, sink),
        eventCounts_(world.balls.size() + 1),
        awaitsPrediction_(eventCounts_.size()),
        startingEnergy_(invariantsOf(world, startingMotions(world)).energyFromStart()) {
    if (world.table) tabletop_.emplace(bodies_, sink, record);
    predictAll();
  }

  std::vector<Motion> motionsAt(double time, const TimeCallback& onTime) override {
    for (;;) {
      const double hit = nextHit();
      const double substep = tabletop_ ? tabletop_->nextChange() : islands_.nextSubstep();
      const double next = std::min({hit, substep, listExpiry_});
      if (next > time) break;
      moveClock(next);
      if (tabletop_ && next == substep) {
        predictFor(std::array{tabletop_->change()}, Cause::Substep);
      } else if (tabletop_ && next == hit) {
        resolveOnTable(*tabletop_);
      } else if (next == hit) {
        resolveHits();
      } else if (next == substep) {
        predictFor(islands_.substep(), Cause::Substep);
      } else {
        pairs_.rebuild(bodies_, now_);
        predictAll();
      }
      if (work_ >= nextSample_) sample();
      if (work_ >= nextReport_) {
        nextReport_ = work_ + rigid::workPerReport;
        onTime(now_);
      }
    }
    reached_ = time;
    return presentPathsAt(time);
  }

  [[nodiscard]] Diagnostics diagnostics() const override {
    Diagnostics all{impacts_.lostByWedging(), energy_, firstWallCrossing_};
    if (tabletop_) tabletop_->describe(all, reached_);
    return all;
  }

private:
  /// What changed the paths whose hits are being predicted.
  enum class Cause : std::uint8_t { Hit, Substep };

  [[nodiscard]] std::vector<Motion> presentPathsAt(double time) const {
    std::vector<Motion> motions(bodies_.count);
    for (std::uint32_t i = 0; i < bodies_.count; ++i)
      motions[i] = tabletop_ ? tabletop_->at(i, time) : bodies_.withRotationAt(i, time);
    return motions;
  }

  /// Notes the energy, and any ball that has sunk into a wall.
  void sample() {
    nextSample_ = work_ + rigid::workPerSampledBall * bodies_.count;
    const World& world = *bodies_.world;
    const std::vector<Motion> motions = presentPathsAt(now_);
    const Invariants sums = invariantsOf(world, motions);
    energy_.note(sums.energyFromStart() - startingEnergy_, sums.kinetic);
    if (tabletop_) return;  // Only resting balls can sink.
    for (const ContactPair& pair : pairs_.all) {
      if (!isWall(pair.second) || firstWallCrossing_) continue;
      const auto distance = [&](const Motion& ball) {
        return world.walls.geometry(pair.second, ball.position).distance;
      };
      const Ball& ball = world.balls[pair.first];
      if (2 * distance(motions[pair.first]) < lesser(ball.radius, distance(ball.start)))
        firstWallCrossing_ = {now_, pair.first, pair.second};
    }
  }

  /// It rises whenever either partner's path changes, which outdates earlier predictions.
  [[nodiscard]] std::uint32_t eventCountOf(const ContactPair& pair) const {
    return eventCounts_[pair.first] + eventCounts_[bodies_.bodyOf(pair.second)];
  }

  double nextHit() {
    while (!hits_.empty() && hits_.top().eventCount != eventCountOf(pairs_.all[hits_.top().pair])) {
      hits_.pop();
    }
    return hits_.empty() ? infinity : hits_.top().time;
  }

  void moveClock(double time) {
    eventsAtThisTime_ = time > now_ ? 0 : eventsAtThisTime_ + 1;
    now_ = greater(now_, time);
    if (eventsAtThisTime_ > rigid::mostHitsAtOneTime) {
      fail(
          "the run is stuck at time {time}: hits follow each other faster than the clock can "
          "count; try masses or speeds that differ less, or a soft --contact",
          rough(now_));
    }
  }

  /// A quick test that spares most pairs the search for their hit: whether two balls are sure to
  /// stay apart for a time `span` after `from`. They are at least as far apart as along their
  /// present line of centres.
  [[nodiscard]] bool stayApart(std::uint32_t first, std::uint32_t second, double from,
                               double span) const {
    const Motion a = bodies_.at(first, from);
    const Motion b = bodies_.at(second, from);
    const Vec2 apart = a.position - b.position;
    const double closing =
        lesser(dot(apart, a.velocity - b.velocity), 0.0) * span +
        lesser(dot(apart, bodies_.acceleration[first] - bodies_.acceleration[second]), 0.0) *
            square(span) / 2;
    const double squared = squaredLength(apart);
    const double reach = (bodies_.radius[first] + bodies_.radius[second]) * (1 + rigid::clearGap) +
                         rigid::rounding * (abs(a.position.x) + abs(a.position.y));
    return squared + closing > 0 && square(squared + closing) > square(reach) * squared;
  }

  /// Counted from the later of the partners' last events, and not from the present, so that a
  /// prediction comes out the same whenever it is made.
  [[nodiscard]] double timeOfImpact(const ContactPair& pair) {
    const std::uint32_t second = bodies_.bodyOf(pair.second);
    const double from = greater(bodies_.since[pair.first], bodies_.since[second]);
    const auto nextChangeOf = [&](std::uint32_t body) {
      return tabletop_ ? tabletop_->nextChangeOf(body) : islands_.nextSubstepOf(body);
    };
    const double horizon = std::min({listExpiry_, nextChangeOf(pair.first), nextChangeOf(second)});
    if (!pair.resting && !isWall(pair.second) &&
        stayApart(pair.first, second, from, horizon - from))
      return infinity;
    ContactGeometry contact = bodies_.geometry(pair.first, pair.second, from);
    const double negligible = rigid::negligibleSpeed * contact.speeds + pair.acceptedResidual;
    if (pair.resting) {
      const double slow = islands_.restSpeed(pair, contact) + pair.allowedApproach + negligible;
      if (contact.approach() > slow && !pair.deferred) return from;
      islands_.stepBeforeSinking(pair, contact, from);
      return infinity;
    }
    if (contact.gap <= contact.tolerance && contact.approach() > -negligible) {
      if (contact.approach() > (contact.closingAcceleration() > 0 ? 0 : negligible)) return from;
      if (contact.acceleration == Vec2{}) return infinity;
      // The search for a later hit would stop at this approach again and again, so it is left out.
      contact.relative.velocity += contact.normal * (contact.approach() + negligible);
    }
    if (isWall(pair.second) && !isSegment(pair.second)) {
      return from + timeToWall(contact.gap, -contact.approach(),
                               dot(contact.acceleration, contact.normal));
    }
    if (isSegment(pair.second))
      return from + timeToSegment(contact.relative, contact.acceleration, contact.reach,
                                  bodies_.world->walls.segment(pair.second), horizon - from);
    return from + timeToBall(contact.relative, contact.acceleration, contact.reach, horizon - from);
  }

  void predict(PairIndex index) {
    const ContactPair& pair = pairs_.all[index];
    if (tabletop_ && !tabletop_->mayMeet(pair)) return;
    const double time = timeOfImpact(pair);
    if (time < infinity && time <= listExpiry_) hits_.push({time, index, eventCountOf(pair)});
    ++work_;
  }

  void predictAll() {
    listExpiry_ = infinity;
    for (const std::uint32_t ball : bodies_.free) shortenListFor(ball);
    hits_ = {};
    for (PairIndex index = 0; index < pairs_.all.size(); ++index) {
      // A resting pair is hit only at the moment of another hit, so none is pending now.
      if (!pairs_.all[index].resting) predict(index);
    }
    work_ += bodies_.free.size();
  }

  void predictFor(std::span<const std::uint32_t> balls, Cause cause) {
    for (const std::uint32_t ball : balls) {
      ++eventCounts_[ball];
      awaitsPrediction_[ball] = 1;
      shortenListFor(ball);
    }
    for (const std::uint32_t ball : balls) {
      // A pair with both of its balls in the list is predicted when the later one has its turn.
      awaitsPrediction_[ball] = 0;
      for (const PairIndex index : pairs_.of(ball)) {
        const ContactPair& pair = pairs_.all[index];
        if (cause == Cause::Substep && pair.resting) continue;
        if (awaitsPrediction_[pair.first] + awaitsPrediction_[bodies_.bodyOf(pair.second)] == 0)
          predict(index);
      }
    }
    work_ += balls.size();
    if (hits_.size() > rigid::mostEventsPerPair * (pairs_.all.size() + bodies_.free.size()))
      listExpiry_ = now_;
  }

  void shortenListFor(std::uint32_t ball) {
    listExpiry_ = lesser(listExpiry_, now_ + pairs_.timeInSkin(bodies_, ball, now_));
  }

  /// Whether the earliest hit in the queue falls at the present time, but for rounding.
  [[nodiscard]] bool nextHitIsNow() {
    const double wait = nextHit() - now_ * (1 + rigid::rounding);
    if (wait <= 0) return true;
    if (wait > rigid::simultaneousTime * now_) return false;
    const ContactPair& pair = pairs_.all[hits_.top().pair];
    const ContactGeometry contact = bodies_.geometry(pair.first, pair.second, now_);
    return wait * contact.speeds <= rigid::simultaneousTravel * contact.reach;
  }

  void resolveOnTable(Tabletop& tabletop) {
    const ContactPair& pair = pairs_.all[hits_.top().pair];
    hits_.pop();
    tabletop.hit(pair, now_);
    changed_.clear();
    for (const std::uint32_t body : {pair.first, bodies_.bodyOf(pair.second)}) {
      if (bodies_.isFree(body)) changed_.push_back(body);
    }
    predictFor(changed_, Cause::Hit);
  }

  void resolveHits() {
    due_.clear();
    do {
      due_.push_back(hits_.top());
      hits_.pop();
    } while (nextHitIsNow());

    changed_.clear();
    if (due_.size() == 1) {
      resolve({&due_.front().pair, 1}, due_.front().time);
    } else {
      resolveEachGroup();
    }
    std::ranges::sort(changed_);
    changed_.erase(std::unique(changed_.begin(), changed_.end()), changed_.end());
    predictFor(changed_, Cause::Hit);
  }

  /// Hits that share no free ball have nothing to do with each other, so each connected group of
  /// them is resolved by itself, at its own time.
  void resolveEachGroup() {
    boost::disjoint_sets_with_storage<> groups(due_.size());
    std::map<PartnerId, std::size_t> firstHitOf;
    for (std::size_t i = 0; i < due_.size(); ++i) {
      for (const PartnerId id : {pairs_.all[due_[i].pair].first, pairs_.all[due_[i].pair].second}) {
        if (bodies_.isFree(bodies_.bodyOf(id)))
          groups.union_set(i, firstHitOf.emplace(id, i).first->second);
      }
    }
    std::vector<std::vector<PairIndex>> members(due_.size());
    for (std::size_t i = 0; i < due_.size(); ++i)
      members[groups.find_set(i)].push_back(due_[i].pair);
    for (std::size_t i = 0; i < due_.size(); ++i) {
      const std::vector<PairIndex> group = std::exchange(members[groups.find_set(i)], {});
      if (!group.empty()) resolve(group, due_[i].time);
    }
  }

  void resolve(std::span<const PairIndex> group, double time) {
    for (const Constraint& hit : impacts_.resolve(group, time)) {
      for (const std::uint32_t body : {hit.first, hit.second}) {
        if (!bodies_.isFree(body)) continue;
        changed_.push_back(body);
        islands_.wake(body, time, changed_);
      }
    }
  }

  RigidBodies bodies_;
  ContactPairs pairs_;
  Islands islands_;
  Impacts impacts_;
  std::optional<Tabletop> tabletop_;        ///< On a table, it takes the place of those two.
  std::vector<std::uint32_t> eventCounts_;  ///< For each body.
  std::vector<std::uint8_t>
      awaitsPrediction_;  ///< For each body: 1 during `predictFor` until its turn.
  std::priority_queue<PredictedHit, std::vector<PredictedHit>, std::greater<>> hits_;
  double now_ = 0;
  double reached_ = 0;            ///< The latest time that was asked for.
  double listExpiry_ = infinity;  ///< When a ball may first leave its skin.
  std::size_t eventsAtThisTime_ = 0;
  std::uint64_t work_ = 0;  ///< So far, in predictions.
  std::uint64_t nextReport_ = rigid::workPerReport;
  std::uint64_t nextSample_ = 0;

  double startingEnergy_;
  EnergyExtremes energy_;
  std::optional<WallCrossing> firstWallCrossing_;

  std::vector<PredictedHit> due_;       ///< The hits that are being resolved.
  std::vector<std::uint32_t> changed_;  ///< The balls whose paths they changed.
};

}  // namespace

std::unique_ptr<Simulation> simulateRigid(const World& world, const HitSink& sink) {
  return std::make_unique<RigidEngine>(world, sink);
}

TableShot playOut(const World& world, double duration) {
  TableShot shot;
  RigidEngine engine(world, [&](const Hit& hit) { shot.hits.push_back(hit); }, &shot);
  engine.motionsAt(duration, [&](double time) {
    if (shot.hits.size() > limits::tableHits)
      fail(
          "by time {time} there were over {count} hits on the table; give it more friction, or "
          "lower the speed",
          rough(time), limits::tableHits);
  });
  Diagnostics end = engine.diagnostics();
  shot.pockets = std::move(end.pockets);
  shot.restTime = end.restTime;
  return shot;
}

}  // namespace locus
