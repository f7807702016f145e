#pragma once

#include <cstdint>
#include <vector>

#include "core/physics/world/neighbours.hpp"
#include "core/physics/world/world.hpp"

namespace locus {

/// A pair that may touch soon. The first ball belongs to the block that lists it.
struct ClosePair {
  std::uint32_t first = 0;
  std::uint32_t second = 0;
  double reach = 0;
};

/// What one contact does to one ball.
struct Push {
  Vec2 acceleration;
  std::uint32_t ball = 0;
  PartnerId partner = 0;  ///< A wall, or like `ball` a place in the swarm.
};

/// A run of neighbouring balls, which only one thread writes to. A pair that spans two blocks is
/// listed in both. The blocks do not depend on the number of threads, so neither does any sum.
struct alignas(64) Block {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
  std::vector<Pair> near;  ///< Within the wide margin; renewed by a search.
  std::vector<std::uint32_t> nearWalls;
  std::vector<ClosePair> close;  ///< Within the narrow margin; renewed from `near`.
  std::vector<std::uint32_t> closeToWalls;
  std::vector<Push> pushes;  ///< Room for them; the first `pushCount` are in force.
  std::size_t pushCount = 0;
  std::vector<std::uint32_t> touching;  ///< Scratch: places in `close`.
  double squaredTopSpeed = 0;           ///< An upper bound, between renewals of `close`.
  double squaredStray = 0;              ///< The farthest that a ball is from where it was sorted.

  [[nodiscard]] bool owns(std::uint32_t ball) const { return ball - begin < end - begin; }
  [[nodiscard]] std::span<const Push> activePushes() const { return {pushes.data(), pushCount}; }
};

/// Soft balls in the order of the neighbour search, with two tiers of Verlet's neighbour lists.
class Swarm {
public:
  Swarm(const World& world, Threads threads);

  /// Keeps every pair that may touch in the `close` lists, after a drift of `dt`. This may reorder
  /// the balls, which voids the pushes.
  void refresh(double dt);

  /// Runs `work` on every block, in parallel if there are enough balls to gain by it.
  template <class Work>
  void forBlocks(const Work& work) {
    if (blocks.size() == 1) {
      work(blocks.front());
    } else {
      parallelFor(blocks.size(), threads_, [&](std::size_t i) { work(blocks[i]); });
    }
  }

  std::vector<Vec2> position;
  std::vector<Vec2> velocity;
  std::vector<double> radius;
  std::vector<double> inverseMass;
  std::vector<PartnerId> id;  ///< Each ball's index in the world.
  std::vector<Block> blocks;

private:
  void search();
  void findNear(Block& block) const;
  void shareAcrossBlocks();
  void narrow(Block& block) const;

  const World* world_;
  Threads threads_;
  Neighbours neighbours_;
  double wideMargin_ = 0;    ///< The gap within which a pair is `near`.
  double narrowMargin_ = 0;  ///< The gap within which it is `close`.
  double travelled_ = 0;     ///< The most that any ball can have moved since `close` was renewed.
};

}  // namespace locus
