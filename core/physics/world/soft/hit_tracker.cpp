#include "core/physics/world/soft/hit_tracker.hpp"

#include <algorithm>

namespace locus {
namespace {

/// A resting contact never ends, and must not hold back all later hits.
constexpr std::size_t mostWaiting = 200'000;

}  // namespace

void HitTracker::update(double time, std::span<const Pair> touching,
                        const std::function<Vec2(PartnerId)>& velocityOf) {
  const auto velocities = [&](Pair pair) {
    return std::array{velocityOf(pair.first), velocityOf(pair.second)};
  };
  std::erase_if(open_, [&](const auto& entry) {
    const auto& [pair, number] = entry;
    if (std::ranges::binary_search(touching, pair)) return false;
    if (number >= released_) waiting_[number - released_].after = velocities(pair);
    return true;
  });
  for (const Pair pair : touching) {
    if (open_.try_emplace(pair, released_ + waiting_.size()).second) {
      waiting_.push_back({time, pair.first, pair.second, velocities(pair), std::nullopt});
    }
  }
  while (!waiting_.empty() && (waiting_.front().after || waiting_.size() > mostWaiting)) release();
}

void HitTracker::finish() {
  while (!waiting_.empty()) release();
}

void HitTracker::release() {
  sink_(waiting_.front());
  waiting_.pop_front();
  ++released_;
}

}  // namespace locus
