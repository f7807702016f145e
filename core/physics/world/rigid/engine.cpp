#include <algorithm>
#include <queue>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/physics/world/rigid/impact_time.hpp"
#include "core/physics/world/rigid/instant.hpp"
#include "core/physics/world/simulation.hpp"

namespace locus {
namespace {

/// Balls whose gap is within this fraction of a radius touch, so that a rack typed in decimals
/// does.
constexpr double touching = 1e-9;
constexpr std::size_t workPerBeat = 10'000;

struct Event {
  double time = 0;
  std::uint32_t link = 0;
  std::uint32_t courses = 0;  ///< See `coursesOf`.

  bool operator>(const Event& other) const {
    return std::tie(time, link) > std::tie(other.time, other.link);
  }
};

/// Rigid balls, from one hit to the next.
class RigidEngine final : public Simulation {
public:
  RigidEngine(const World& world, HitSink sink)
      : flights_(world),
        links_(flights_),
        resting_(flights_),
        instant_(flights_, links_, resting_, std::move(sink)),
        courses_(world.balls.size() + 1) {
    links_.renew(flights_, 0);
    predictAll();
  }

  std::vector<Motion> motionsAt(double time, const Heartbeat& heartbeat) override {
    for (double next = nextTime(); next <= time; next = nextTime()) {
      moveClock(next);
      if (!events_.empty() && events_.top().time <= now_) {
        resolveHits();
      } else {
        regroup();
      }
      if (work_ > workPerBeat) {
        work_ = 0;
        heartbeat(now_);
      }
    }
    std::vector<Motion> motions(flights_.count);
    for (std::uint32_t i = 0; i < flights_.count; ++i) motions[i] = flights_.at(i, time);
    return motions;
  }

private:
  /// Changes whenever either partner changes course, which voids the events predicted before.
  [[nodiscard]] std::uint32_t coursesOf(const Link& link) const {
    return courses_[link.first] + courses_[flights_.bodyOf(link.second)];
  }

  [[nodiscard]] double horizon() const { return lesser(listEnds_, sliceEnds_); }

  void dropStaleEvents() {
    while (!events_.empty() && events_.top().courses != coursesOf(links_.all[events_.top().link])) {
      events_.pop();
    }
  }

  double nextTime() {
    dropStaleEvents();
    return events_.empty() ? horizon() : lesser(events_.top().time, horizon());
  }

  void moveClock(double time) {
    stalled_ = time > now_ ? 0 : stalled_ + 1;
    now_ = greater(now_, time);
    if (stalled_ > 2'000'000 + std::size_t{100} * flights_.count) {
      fail(
          "the run is stuck at time {}: hits follow each other faster than the clock can count; "
          "try masses or speeds that differ less, or a soft --contact",
          rough(now_));
    }
  }

  [[nodiscard]] double timeToHit(const Link& link) const {
    const std::uint32_t other = flights_.bodyOf(link.second);
    const Motion a = flights_.at(link.first, now_);
    const Motion b = flights_.at(other, now_);
    const Motion relative{a.position - b.position, a.velocity - b.velocity};
    const Vec2 acceleration = flights_.acceleration[link.first] - flights_.acceleration[other];
    const double reach = flights_.radius[link.first] + flights_.radius[other];
    const bool wall = isWall(link.second);
    const double distance = wall ? wallOf(link.second).distance(*flights_.world->box, a.position)
                                 : length(relative.position);
    const Vec2 normal = wall ? wallOf(link.second).normal : relative.position / distance;
    const double approach = -dot(relative.velocity, normal);
    if (link.resting && approach <= resting_.slowSpeed()) return infinity;

    if (distance - reach <= touching * reach && approach > 0) {
      // Balls that move together close or part by rounding alone.
      const bool real = approach > 1e-14 * (length(a.velocity) + length(b.velocity));
      return real || dot(acceleration, normal) < 0 ? 0 : infinity;
    }
    return wall ? timeToWall(distance - reach, -approach, dot(acceleration, normal))
                : timeToBall(relative, acceleration, reach, horizon() - now_);
  }

  void predict(std::uint32_t place) {
    const Link& link = links_.all[place];
    const double time = now_ + timeToHit(link);
    if (time < infinity && time <= horizon()) events_.push({time, place, coursesOf(link)});
    ++work_;
  }

  /// For balls that have all been brought to now.
  void predictAll() {
    listEnds_ = infinity;
    for (std::uint32_t i = 0; i < flights_.count; ++i) limitList(i);
    events_ = {};
    for (std::uint32_t place = 0; place < links_.all.size(); ++place) predict(place);
    work_ += flights_.count;
  }

  void limitList(std::uint32_t ball) {
    listEnds_ = lesser(listEnds_, now_ + links_.timeLeft(flights_, ball));
  }

  /// Renews whatever has run out: the neighbour list, the slice of resting contact, or both.
  void regroup() {
    for (std::uint32_t i = 0; i < flights_.count; ++i) flights_.bringTo(i, now_);
    if (listEnds_ <= now_) links_.renew(flights_, now_ - resting_.recent());
    if (sliceEnds_ <= now_ || sliceEnds_ == infinity) {
      if (stalled_ == 0) resting_.adapt(flights_);  // Never in a standstill, which must end.
      sliceEnds_ = resting_.support(flights_, links_.all) ? now_ + resting_.slice() : infinity;
    }
    predictAll();
  }

  void resolveHits() {
    due_.clear();
    const double latest = now_ * (1 + 1e-15) + 1e-10 * resting_.slice();
    for (; !events_.empty() && events_.top().time <= latest; dropStaleEvents()) {
      due_.push_back(events_.top().link);
      events_.pop();
    }
    const std::span<const Constraint> hits = instant_.resolve(due_, now_);
    if (sliceEnds_ == infinity && instant_.anyRests()) sliceEnds_ = now_;
    predictAfter(hits);
  }

  void predictAfter(std::span<const Constraint> hits) {
    changed_.clear();
    for (const Constraint& hit : hits) {
      for (const std::uint32_t body : {hit.first, hit.second}) {
        if (flights_.inverseMass[body] == 0) continue;
        ++courses_[body];
        changed_.push_back(body);
        limitList(body);
      }
    }
    for (const std::uint32_t ball : changed_) {
      for (const std::uint32_t place : links_.of(ball)) predict(place);
    }
    // Stale events far ahead would otherwise pile up while a list lasts.
    if (events_.size() > 16 * links_.all.size() + 1000) listEnds_ = now_;
  }

  Flights flights_;
  Links links_;
  Resting resting_;
  Instant instant_;
  std::vector<std::uint32_t> courses_;
  std::priority_queue<Event, std::vector<Event>, std::greater<>> events_;
  double now_ = 0;
  double listEnds_ = infinity;
  double sliceEnds_ = infinity;  ///< Infinite while nothing rests.
  std::size_t stalled_ = 0;      ///< Turns since the clock last moved.
  std::size_t work_ = 0;

  // Scratch for one instant's hits.
  std::vector<std::uint32_t> due_;      ///< Places in the links.
  std::vector<std::uint32_t> changed_;  ///< Balls.
};

}  // namespace

std::unique_ptr<Simulation> simulateRigid(const World& world, HitSink sink) {
  return std::make_unique<RigidEngine>(world, std::move(sink));
}

}  // namespace locus
