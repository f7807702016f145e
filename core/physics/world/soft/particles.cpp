#include "core/physics/world/soft/particles.hpp"

#include <algorithm>
#include <bit>

#include "core/base/error.hpp"
#include "core/base/for_each_where.hpp"
#include "core/base/language.hpp"
#include "core/base/limits.hpp"
#include "core/base/reserve.hpp"

namespace locus {
namespace {

constexpr std::size_t leastBlock = 600;
constexpr std::size_t mostBlocks = 256;
constexpr std::size_t leastBlocksForPasses = 32;
/// With fewer balls each, threads spend longer synchronising than working.
constexpr std::size_t leastPerThread = 2000;

/// In small radii. Wider margins are renewed less often, but hold more pairs.
constexpr double wideMargin = 1.7;
constexpr double narrowMargin = 0.25;

}  // namespace

Particles::Particles(const World& world, Threads threads) : world_(&world) {
  const std::size_t count = world.balls.size();
  threads_.count = std::clamp(static_cast<int>(count / leastPerThread), 1, threads.count);
  id.resize(count);
  for (auto* vectors : {&position, &velocity}) vectors->resize(count);
  for (auto* numbers : {&radius, &inverseMass}) numbers->resize(count);
  for (PartnerId i = 0; i < count; ++i) {
    const Ball& ball = world.balls[i];
    id[i] = i;
    position[i] = ball.start.position;
    velocity[i] = ball.start.velocity;
    radius[i] = ball.radius;
    inverseMass[i] = ball.inverseMass();
  }
  const double scale = smallRadius(radius);
  wideMargin_ = wideMargin * scale;
  narrowMargin_ = narrowMargin * scale;

  blocks.resize(std::bit_floor(std::clamp<std::size_t>(count / leastBlock, 1, mostBlocks)));
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    blocks[i].begin = static_cast<std::uint32_t>(count * i / blocks.size());
    blocks[i].end = static_cast<std::uint32_t>(count * (i + 1) / blocks.size());
  }
  search();
}

void Particles::refresh(Block& block) {
  ListDisplacement& moved = block.moved;
  double inLastDrift = moved.inLastDrift;
  for (const std::size_t other : block.adjacent)
    inLastDrift = greater(inLastDrift, blocks[other].moved.inLastDrift);
  moved.sinceCloseList += inLastDrift;
  if (!(2 * moved.sinceCloseList < narrowMargin_)) narrow(block);
  if (!(2 * (moved.sinceSearch + moved.sinceCloseList) < wideMargin_)) needsSearch_ = true;
}

bool Particles::lasts(std::size_t drifts) const {
  return std::ranges::all_of(blocks, [&](const Block& block) {
    const ListDisplacement& moved = block.moved;
    return 2 * (moved.sinceSearch + moved.sinceCloseList +
                static_cast<double>(drifts) * moved.inLastDrift) <
           wideMargin_;
  });
}

bool Particles::gainsFromPasses() const {
  return blocks.size() >= leastBlocksForPasses * span_;
}

bool Particles::tryPasses(std::size_t passes,
                          const std::function<void(std::size_t, Block&)>& work) {
  spare_.resize(position.size());
  std::vector<ListDisplacement> movedBefore(blocks.size());
  parallelPasses(passes, blocks.size(), span_, threads_, [&](std::size_t pass, std::size_t place) {
    Block& block = blocks[place];
    if (pass == 0) {
      movedBefore[place] = block.moved;
      for (std::size_t i = block.begin; i < block.end; ++i) spare_[i] = {position[i], velocity[i]};
    }
    try {
      work(pass, block);
    } catch (const Error&) {
      needsSearch_ = true;  // If the failure is real, it comes again in its proper order.
      block.accelerationCount = 0;
    }
  });
  if (!needsSearch_.exchange(false)) return true;

  forBlocks([&](const Block& block) { copyBack(block); });
  for (std::size_t place = 0; place < blocks.size(); ++place)
    blocks[place].moved = movedBefore[place];
  forBlocks([&](Block& block) { findClose(block); });
  return false;
}

void Particles::search() {
  needsSearch_ = false;
  std::vector<Disc> discs = neighbours_.release();
  discs.resize(position.size());
  for (std::uint32_t i = 0; i < discs.size(); ++i) {
    if (!isFinite(position[i]))
      fail("the run blew up: ball {ball} flew off; try a smaller --dt", id[i]);
    discs[i] = {position[i], radius[i] + wideMargin_ / 2, i};
  }
  neighbours_ = Neighbours(std::move(discs), threads_);
  const std::span<const Disc> order = neighbours_.discs();
  spare_.resize(order.size());
  forBlocks([&](const Block& block) {
    for (std::size_t i = block.begin; i < block.end; ++i)
      spare_[i] = {position[order[i].id], velocity[order[i].id]};
  });
  forBlocks([&](const Block& block) { copyBack(block); });
  // The constants go through the same scratch, so that sorting needs no further memory.
  forBlocks([&](const Block& block) {
    for (std::size_t i = block.begin; i < block.end; ++i) {
      const std::uint32_t from = order[i].id;
      spare_[i] = {{radius[from], inverseMass[from]}, {static_cast<double>(id[from]), 0}};
    }
  });
  forBlocks([&](const Block& block) {
    for (std::size_t i = block.begin; i < block.end; ++i) {
      radius[i] = spare_[i].position.x;
      inverseMass[i] = spare_[i].position.y;
      id[i] = static_cast<PartnerId>(spare_[i].velocity.x);
    }
  });

  forBlocks([&](Block& block) { findNear(block); });
  shareAcrossBlocks();
  forBlocks([&](Block& block) {
    // Growth leaves up to as much room again, which counts among millions of balls.
    if (block.near.capacity() > block.near.size() + block.near.size() / 4)
      block.near.shrink_to_fit();
    narrow(block);
  });
}

void Particles::copyBack(const Block& block) {
  for (std::size_t i = block.begin; i < block.end; ++i) {
    position[i] = spare_[i].position;
    velocity[i] = spare_[i].velocity;
  }
}

void Particles::findNear(Block& block) const {
  block.adjacent.clear();
  block.near.clear();
  if (!neighbours_.findPairs(block.begin, block.end, block.near,
                             limits::nearbyPairs / blocks.size())) {
    failTooCrowded();
  }
  std::erase_if(block.near,
                [&](Pair pair) { return inverseMass[pair.first] + inverseMass[pair.second] == 0; });
  block.nearWalls.clear();

  for (std::uint32_t i = block.begin; i < block.end; ++i) {
    if (inverseMass[i] > 0 && world_->walls.anyWithin(position[i], radius[i] + wideMargin_)) {
      block.nearWalls.push_back(i);
    }
  }
}

void Particles::shareAcrossBlocks() {
  // From the last block back, so that no block passes on a pair that it was handed.
  span_ = 1;
  for (std::size_t place = blocks.size(); place-- > 0;) {
    Block& block = blocks[place];
    for (const Pair pair : block.near) {
      if (pair.second < block.end) continue;
      const auto other = std::ranges::upper_bound(blocks, pair.second, {}, &Block::end);
      other->near.push_back({pair.second, pair.first});
      if (!other->adjacent.empty() && other->adjacent.back() == place) continue;
      other->adjacent.push_back(place);
      block.adjacent.push_back(static_cast<std::size_t>(other - blocks.begin()));
      span_ = std::max(span_, block.adjacent.back() - place);
    }
  }
}

void Particles::findClose(Block& block) const {
  ++block.closeRenewals;
  block.touching.clear();
  forEachWhere(
      block.near.size(),
      [&](std::size_t i) {
        const auto [a, b] = block.near[i];
        return ClosePair{a, b, radius[a] + radius[b] + narrowMargin_}.touches(position.data());
      },
      [&](std::size_t i) { block.touching.push_back(static_cast<std::uint32_t>(i)); });
  block.closePlaces = block.touching;
  reserveSparingly(block.close, block.closePlaces.size());
  block.close.resize(block.closePlaces.size());
  std::ranges::transform(block.closePlaces, block.close.begin(), [&](std::uint32_t place) {
    const auto [a, b] = block.near[place];
    return ClosePair{a, b, radius[a] + radius[b]};
  });

  block.closeToWalls.clear();
  for (const std::uint32_t i : block.nearWalls) {
    if (world_->walls.anyWithin(position[i], radius[i] + narrowMargin_)) {
      block.closeToWalls.push_back(i);
    }
  }
}

void Particles::narrow(Block& block) const {
  findClose(block);
  const std::span<const Disc> sorted = neighbours_.discs();
  double speed = 0;
  double sinceSearch = 0;
  for (std::uint32_t i = block.begin; i < block.end; ++i) {
    speed = greater(speed, squaredLength(velocity[i]));
    sinceSearch = greater(sinceSearch, squaredLength(position[i] - sorted[i].centre));
  }
  block.moved.squaredTopSpeed = speed;
  block.moved.sinceCloseList = 0;
  block.moved.sinceSearch = sqrt(sinceSearch);
}

}  // namespace locus
