#include "core/physics/world/rigid/instant.hpp"

#include <algorithm>

namespace locus {
namespace {

/// A few pairs may take many sweeps, which very unequal masses need.
constexpr std::size_t workPerInstant = 200'000;
constexpr std::size_t leastSweeps = 200;

}  // namespace

std::span<const Constraint> Instant::resolve(std::span<const std::uint32_t> places, double now) {
  now_ = now;
  places_.assign(places.begin(), places.end());
  const double restitution = gather() ? flights_->world->material.restitution() : 0;
  const Bodies bodies = flights_->bodies();
  const auto velocities = [&](const Constraint& hit) {
    return std::array{bodies.velocity[hit.first], bodies.velocity[hit.second]};
  };
  // Rounding goes with the balls' own speeds, however slowly they close.
  double fastest = 0;
  before_.clear();
  for (const Constraint& hit : hits_) {
    const auto [first, second] = before_.emplace_back(velocities(hit));
    fastest = greater(fastest, length(first) + length(second));
  }
  satisfy(hits_, bodies, 1e-15 * fastest,
          hits_.size() == 1 ? 1 : std::max(leastSweeps, workPerInstant / hits_.size()));
  for (const Constraint& hit : hits_) {
    bodies.apply(hit, Rigid::withRebound(hit.impulse, restitution) - hit.impulse);
  }
  for (std::size_t i = 0; sink_ && i < hits_.size(); ++i) {
    const Link& link = links_->all[places_[i]];
    if (hits_[i].impulse > 0)
      sink_({now_, link.first, link.second, before_[i], velocities(hits_[i])});
  }
  if (restitution > 0 && flights_->world->gravity != Vec2{}) releaseKnocked();
  return hits_;
}

bool Instant::anyRests() const {
  return std::ranges::any_of(places_,
                             [&](std::uint32_t place) { return links_->all[place].resting; });
}

/// Fills `hits_`. Returns whether they are to rebound.
bool Instant::gather() {
  std::ranges::sort(places_);
  places_.erase(std::ranges::unique(places_).begin(), places_.end());
  hits_.clear();
  bool absorbed = true;
  for (const std::uint32_t place : places_) {
    Link& link = links_->all[place];
    add(link);
    absorbed &= resting_->absorbs(link, now_, -flights_->bodies().parting(hits_.back()));
  }
  if (absorbed) joinJams();
  return !absorbed;
}

void Instant::add(const Link& link) {
  flights_->bringTo(link.first, now_);
  flights_->bringTo(flights_->bodyOf(link.second), now_);
  hits_.push_back(flights_->clearance(link.first, link.second).constraint);
}

/// Adds every jammed pair that is connected to a jammed one of this instant.
void Instant::joinJams() {
  const auto jams = [&](std::uint32_t place) { return resting_->jams(links_->all[place], now_); };
  for (std::size_t i = 0; i < places_.size(); ++i) {
    if (!jams(places_[i])) continue;
    for (const std::uint32_t body : {hits_[i].first, hits_[i].second}) {
      if (flights_->inverseMass[body] == 0) continue;
      for (const std::uint32_t place : links_->of(body)) {
        if (!jams(place) || std::ranges::count(places_, place) > 0) continue;
        places_.push_back(place);
        add(links_->all[place]);
      }
    }
  }
}

/// A supported ball that is knocked up or down is in free flight again.
void Instant::releaseKnocked() {
  const Vec2 gravity = flights_->world->gravity;
  for (const Constraint& hit : hits_) {
    const double vertical = hit.impulse * abs(dot(hit.normal, unit(gravity)));
    for (const std::uint32_t body : {hit.first, hit.second}) {
      if (vertical * flights_->inverseMass[body] > resting_->slowSpeed())
        flights_->acceleration[body] = gravity;
    }
  }
}

}  // namespace locus
