#pragma once

#include <deque>
#include <map>
#include <span>

#include "core/physics/world/neighbours.hpp"
#include "core/physics/world/simulation.hpp"

namespace locus {

/// Turns the pairs that touch at each step into hits, each from first touch to parting.
class HitTracker {
public:
  explicit HitTracker(HitSink sink) : sink_(std::move(sink)) {}

  /// `touching` holds partners' ids, sorted. Velocities are from before this step's forces act.
  void update(double time, std::span<const Pair> touching,
              const std::function<Vec2(PartnerId)>& velocityOf);

  void finish();

private:
  void release();

  HitSink sink_;
  std::deque<Hit> waiting_;  ///< In order of first touch, held until the earlier ones are over.
  std::size_t released_ = 0;
  std::map<Pair, std::size_t> open_;  ///< To each hit's number, counted from the first of the run.
};

}  // namespace locus
