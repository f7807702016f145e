#include "core/scene/resolve/crowd.hpp"

#include <algorithm>
#include <numbers>
#include <numeric>

#include "core/base/error.hpp"
#include "core/base/language.hpp"
#include "core/base/text.hpp"
#include "core/math/random.hpp"

// Saved scenes depend on the order in which random numbers are drawn here. It must not change.

namespace locus {
namespace {

/// Random placing jams at 55% of the area, and slows sharply before that.
constexpr double densestAtRandom = 0.5;

/// The crowd's own discs so far, on a grid with about as many cells as the crowd has balls.
class OccupancyGrid {
public:
  OccupancyGrid(const Rect& region, const Crowd& crowd) : region_(region) {
    const auto count = static_cast<double>(crowd.count);
    cell_ = std::max({2 * crowd.radius.most, sqrt(region.width() * region.height() / count),
                      greater(region.width(), region.height()) / count});
    columns_ = static_cast<std::size_t>(region.width() / cell_) + 1;
    heads_.assign(columns_ * (static_cast<std::size_t>(region.height() / cell_) + 1), none);
  }

  [[nodiscard]] bool isFree(Vec2 centre, double radius) const {
    bool free = true;
    forCells(centre, radius, [&](std::size_t cell) {
      for (std::uint32_t at = heads_[cell]; free && at != none; at = entries_[at].next) {
        const Ball& other = *entries_[at].ball;
        free = squaredLength(other.start.position - centre) >= square(other.radius + radius);
      }
      return free;
    });
    return free;
  }

  /// `ball` must stay where it is in memory.
  void add(const Ball& ball) {
    forCells(ball.start.position, ball.radius, [&](std::size_t cell) {
      entries_.push_back({&ball, heads_[cell]});
      heads_[cell] = static_cast<std::uint32_t>(entries_.size() - 1);
      return true;
    });
  }

private:
  static constexpr std::uint32_t none = 0xFFFF'FFFF;
  struct Entry {
    const Ball* ball;
    std::uint32_t next;
  };

  /// Until `visit` returns false.
  template <class Visit>
  void forCells(Vec2 centre, double radius, const Visit& visit) const {
    const Rect bounds = Rect::around(centre, radius);
    const Vec2 low = (region_.clamp(bounds.min) - region_.min) / cell_;
    const Vec2 high = (region_.clamp(bounds.max) - region_.min) / cell_;
    for (auto y = static_cast<std::size_t>(low.y); y <= static_cast<std::size_t>(high.y); ++y) {
      for (auto x = static_cast<std::size_t>(low.x); x <= static_cast<std::size_t>(high.x); ++x) {
        if (!visit(y * columns_ + x)) return;
      }
    }
  }

  Rect region_;
  double cell_ = 0;
  std::size_t columns_ = 0;
  std::vector<std::uint32_t> heads_;
  std::vector<Entry> entries_;
};

class Placer {
public:
  Placer(const Crowd& crowd, const Rect& region, const PlacedBalls& others, const Walls& walls)
      : crowd_(&crowd),
        region_(region),
        others_(&others),
        segments_{std::nullopt, walls.segments},
        random_(crowd.seed),
        balls_(crowd.count) {
    const auto draw = [&](Range range) { return random_.between(range.least, range.most); };
    for (Ball& ball : balls_) {
      ball.radius = draw(crowd.radius);
      ball.mass = draw(crowd.mass);
      ball.start.velocity.x = draw(crowd.velocity);
      ball.start.velocity.y = draw(crowd.velocity);
      ball.color = crowd.color;
      ball.fixed = crowd.fixed;
      ball.own = crowd.own;
    }
    // From numbers of its own, so that giving a crowd spin does not move it.
    Random spins(~crowd.seed);
    for (Ball& ball : balls_) ball.start.spin = spins.between(crowd.spin.least, crowd.spin.most);
  }

  /// The share of the region that the balls cover.
  [[nodiscard]] double cover() const {
    double area = 0;
    for (const Ball& ball : balls_) area += std::numbers::pi * square(ball.radius);
    return area / (region_.width() * region_.height());
  }

  /// Largest first, while there is most room.
  bool scatter() {
    OccupancyGrid grid(region_, *crowd_);
    std::vector<std::uint32_t> order(balls_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::uint32_t i) { return std::pair{-balls_[i].radius, i}; });
    std::size_t tries = 60 * balls_.size() + 1'000'000;
    for (const std::uint32_t i : order) {
      Ball& ball = balls_[i];
      const Rect room = region_.grown(-ball.radius);
      do {
        if (tries-- == 0) return false;
        ball.start.position.x = random_.between(room.min.x, room.max.x);
        ball.start.position.y = random_.between(room.min.y, room.max.y);
      } while ((!crowd_->overlap && !grid.isFree(ball.start.position, ball.radius)) ||
               !isClear(ball.start.position, ball.radius));
      if (!crowd_->overlap) grid.add(ball);
    }
    return true;
  }

  /// Row by row from the bottom left, passing over sites that are taken. Every second row moves
  /// along by `stagger`.
  bool lineUp(double inset, Vec2 pitch, double stagger) {
    const Rect room = region_.grown(-inset * (1 - 1e-12));
    std::size_t placed = 0;
    std::size_t row = 0;
    std::size_t column = 0;
    for (std::size_t tries = 60 * balls_.size() + 1'000'000; placed < balls_.size(); --tries) {
      const Vec2 site = region_.min + Vec2{inset + pitch.x * static_cast<double>(column) +
                                               stagger * static_cast<double>(row % 2),
                                           inset + pitch.y * static_cast<double>(row)};
      if (site.y > room.max.y || tries == 0) return false;
      ++column;
      if (site.x > room.max.x) {
        column = 0;
        ++row;
      } else if (isClear(site, balls_[placed].radius)) {
        balls_[placed++].start.position = site;
      }
    }
    return true;
  }

  std::vector<Ball> take() { return std::move(balls_); }

private:
  /// Of the other balls and the wall segments.
  [[nodiscard]] bool isClear(Vec2 centre, double radius) const {
    return (crowd_->overlap || others_->isFree(centre, radius)) &&
           !segments_.anyWithin(centre, radius);
  }

  const Crowd* crowd_;
  Rect region_;
  const PlacedBalls* others_;
  Walls segments_;
  Random random_;
  std::vector<Ball> balls_;
};

}  // namespace

std::vector<Ball> placeCrowd(const Crowd& crowd, const Rect& region, const PlacedBalls& others,
                             const Walls& walls, const std::string& place) {
  const double widest = 2 * crowd.radius.most;
  if (widest > lesser(region.width(), region.height())) {
    failAt(place,
           "the crowd does not fit: a ball of radius {radius} is wider than its {width} by "
           "{height} region",
           crowd.radius.most, rough(region.width()), rough(region.height()));
  }
  if (crowd.pitch && *crowd.pitch < widest && !crowd.overlap) {
    failAt(place, "at a pitch of {} the balls overlap; use {} or more", *crowd.pitch, widest);
  }
  Placer placer(crowd, region, others, walls);
  const double cover = placer.cover();
  const auto honeycomb = [&] {
    const double gap = widest * (1 + 1e-6);
    return placer.lineUp(widest / 2, {gap, gap * std::numbers::sqrt3 / 2}, gap / 2);
  };
  bool fits = false;
  if (crowd.pitch) {
    fits = placer.lineUp(greater(*crowd.pitch, widest) / 2, {*crowd.pitch, *crowd.pitch}, 0);
  } else if (crowd.overlap || cover < densestAtRandom) {
    fits = placer.scatter() || honeycomb();
  } else {
    // Small balls can fill the gaps between large ones, where a honeycomb for the largest has no
    // room.
    fits = honeycomb() || (cover < 0.8 && crowd.count <= 20'000 && placer.scatter());
  }
  if (!fits) {
    failAt(place,
           "the crowd does not fit: its {count} balls cover {percent}% of the region; lower "
           "'count' or {key}, or set overlap = true",
           crowd.count, rough(100 * cover), crowd.pitch ? "'pitch'" : "'radius'");
  }
  return placer.take();
}

}  // namespace locus
