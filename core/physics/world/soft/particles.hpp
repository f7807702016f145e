#pragma once

#include <atomic>
#include <cstdint>
#include <utility>
#include <vector>

#include "core/physics/world/neighbours.hpp"
#include "core/physics/world/world.hpp"

namespace locus {

/// A pair that may touch soon. The first ball belongs to the block that lists it.
struct ClosePair {
  std::uint32_t first = 0;
  std::uint32_t second = 0;
  double reach = 0;

  [[nodiscard]] bool touches(const Vec2* position) const {
    return squaredLength(position[first] - position[second]) < square(reach);
  }
};

/// What one contact does to one ball. With friction it is the sum over the ball's contacts, and has
/// no partner.
struct ContactAcceleration {
  Vec2 acceleration;
  std::uint32_t ball = 0;
  PartnerId partner = 0;  ///< A wall, or like `ball` a place in the particle arrays.
};

/// How far a block's balls have moved since its neighbour lists were built. A list must be rebuilt
/// before two balls can have closed its margin between them.
struct ListDisplacement {
  double squaredTopSpeed = 0;  ///< An upper bound, between renewals of `close`.
  double inLastDrift = 0;      ///< The most that a ball moved in the last drift.
  double sinceCloseList =
      0;                   ///< The most that a ball or its partner moved since `close` was renewed.
  double sinceSearch = 0;  ///< The farthest that a ball then was from where it was sorted.
};

/// A run of neighbouring balls, which only one thread writes to. A pair that spans two blocks is
/// listed in both. The blocks do not depend on the number of threads, so neither does any sum.
struct alignas(64) Block {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
  std::vector<Pair> near;  ///< Within the wide margin; renewed by a search.
  std::vector<std::uint32_t> nearWalls;
  std::vector<ClosePair> close;            ///< Within the narrow margin; renewed from `near`.
  std::vector<std::uint32_t> closePlaces;  ///< Where each of those is in `near`.
  std::vector<std::uint32_t> closeToWalls;
  std::size_t closeRenewals = 0;  ///< How many times those lists have been renewed.
  std::vector<ContactAcceleration>
      accelerations;  ///< Room for them; the first `accelerationCount` are in force.
  std::size_t accelerationCount = 0;
  std::vector<std::uint32_t> touching;  ///< Scratch: places in `close`.
  std::vector<std::size_t> adjacent;    ///< The blocks that it shares a pair with.
  ListDisplacement moved;

  [[nodiscard]] bool owns(std::uint32_t ball) const { return ball - begin < end - begin; }
  /// Its share in a sum over pairs, for the pair of one of its own balls with `partner`.
  [[nodiscard]] double shareOf(PartnerId partner) const { return owns(partner) ? 1 : 0.5; }
  [[nodiscard]] std::span<const ContactAcceleration> activeAccelerations() const {
    return {accelerations.data(), accelerationCount};
  }
};

/// The state of soft balls as arrays, sorted so that balls that are near in space are near in
/// memory. There are two Verlet neighbour lists: `near` has a wide margin (skin) and is costly to
/// build, and `close` has a narrow one and is picked cheaply from `near`.
class Particles {
public:
  Particles(const World& world, Threads threads);

  /// After a drift, keeps every `near` pair that may touch in the block's `close` list.
  void refresh(Block& block);

  /// Whether the `near` lists may have missed a pair.
  [[nodiscard]] bool needsSearch() const { return needsSearch_; }

  /// Whether at present speeds they will hold for `drifts` more.
  [[nodiscard]] bool lasts(std::size_t drifts) const;

  /// Renews all lists. This reorders the balls, which voids the contact accelerations.
  void search();

  /// Whether the balls are too many for the cache, and lie so that `tryPasses` can help.
  [[nodiscard]] bool gainsFromPasses() const;

  /// Runs `work(pass, block)` for several passes together, which leaves no moment for a search. If
  /// one was needed, or the work fails, it puts the balls back, voids the contact accelerations and
  /// returns false.
  bool tryPasses(std::size_t passes, const std::function<void(std::size_t, Block&)>& work);

  /// Runs `work` on every block, in parallel if there are enough balls to gain by it.
  template <class Work>
  void forBlocks(const Work& work) {
    if (blocks.size() == 1) {
      work(blocks.front());
    } else {
      parallelFor(blocks.size(), threads_, [&](std::size_t i) { work(blocks[i]); });
    }
  }

  /// Frees scratch memory, to make room for a copy of the balls.
  void releaseScratch() { spare_ = std::vector<Saved>(); }

  [[nodiscard]] PartnerId idOf(PartnerId place) const { return isWall(place) ? place : id[place]; }

  std::vector<Vec2> position;
  std::vector<Vec2> velocity;
  std::vector<double> radius;
  std::vector<double> inverseMass;
  std::vector<PartnerId> id;  ///< Each ball's index in the world.
  std::vector<Block> blocks;

private:
  struct Saved {
    Vec2 position;
    Vec2 velocity;
  };

  void copyBack(const Block& block);
  void findNear(Block& block) const;
  void shareAcrossBlocks();
  void findClose(Block& block) const;
  void narrow(Block& block) const;

  const World* world_;
  Threads threads_;
  Neighbours neighbours_;
  double wideMargin_ = 0;    ///< The gap within which a pair is `near`.
  double narrowMargin_ = 0;  ///< The gap within which it is `close`.
  std::atomic<bool> needsSearch_ = false;
  std::size_t span_ = 1;      ///< The most that adjacent blocks' places differ by.
  std::vector<Saved> spare_;  ///< Room for a copy of the balls, to reorder or to go back to.
};

}  // namespace locus
