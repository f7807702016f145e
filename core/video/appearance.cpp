#include "core/video/appearance.hpp"

#include <Eigen/Core>

#include "core/math/angle.hpp"
#include "core/math/quantile.hpp"

namespace locus {
namespace {

/// In radii. A shadow fades from the ball's edge to here.
constexpr double shadowReach = 1.35;

/// What a ball does to one pixel: it adds its own light, and lets this share of the table's
/// through.
struct Cover {
  Rgb light;
  float clear = 0;
  /// What a gleam would add: over all of the ball, or along its streak, or across it.
  Eigen::Array3f gleams = Eigen::Array3f::Zero();
};

/// `pixel` is the width over which the edge is smoothed.
Cover coverAt(const ImageOfBall& ball, Vec2 place, double pixel) {
  const BallLooks& looks = ball.looks;
  const int moments = 1 + static_cast<int>(lesser(length(ball.streak) / pixel / 2, 8.0));
  const Vec2 along = unit(ball.streak);
  Cover sum;
  for (int i = 0; i < moments; ++i) {
    const Vec2 from =
        (place - ball.centre - ball.streak * ((i + 0.5) / moments - 0.5)) / looks.radius;
    const double out = sqrt(squaredLength(from)) + 1e-9;
    const double inside = std::clamp((1 - out) * looks.radius / pixel + 0.5, 0.0, 1.0);
    const double dark = greater(looks.shadow + dot(looks.shadowSide, from) / out, 0.0) *
                        std::clamp(2 * (shadowReach - out) / (shadowReach - 1), 0.0, 1.0);
    const auto ring =
        static_cast<std::size_t>(lesser(out, 0.99) * static_cast<double>(looks.rings.size()));
    sum.light = sum.light + looks.rings.at(ring) * static_cast<float>(inside / moments);
    sum.gleams += (Eigen::Array3d(1, dot(along, from), cross(along, from)) * (inside / moments))
                      .cast<float>();
    sum.clear += static_cast<float>((1 - inside) * (1 - dark) / moments);
  }
  return sum;
}

/// Red, green and blue on a grid, whose rows run along x.
using Grid = Eigen::ArrayXXf;
using Colours = std::array<Grid, 3>;

/// A ball, and the frame around it, on grids of one spacing. A shift is a whole number of cells.
class Comparison {
public:
  Comparison(const ImageOfBall& ball, const TableView& view, double cell, int range)
      : range_(range) {
    const auto halfOf = [&](double streak) {
      return static_cast<int>((shadowReach * ball.looks.radius + abs(streak) / 2) / cell);
    };
    const int wide = halfOf(ball.streak.x);
    const int high = halfOf(ball.streak.y);
    const auto fill = [&](int margin, std::initializer_list<Colours*> all, const auto& visit) {
      for (Colours* colours : all)
        colours->fill(Grid(2 * (wide + margin) + 1, 2 * (high + margin) + 1));
      for (int y = 0; y <= 2 * (high + margin); ++y) {
        for (int x = 0; x <= 2 * (wide + margin); ++x)
          visit(x, y, ball.centre + Vec2{1.0 * x - wide - margin, 1.0 * y - high - margin} * cell);
      }
    };
    const auto set = [](Colours& colours, int x, int y, Rgb colour) {
      colours[0](x, y) = colour.red;
      colours[1](x, y) = colour.green;
      colours[2](x, y) = colour.blue;
    };
    clear_.resize(2 * wide + 1, 2 * high + 1);
    shown_.resize(2 * (wide + range) + 1, 2 * (high + range) + 1);
    fill(0, {&light_, &gleams_}, [&](int x, int y, Vec2 place) {
      const Cover cover = coverAt(ball, place, cell);
      set(light_, x, y, cover.light);
      set(gleams_, x, y, {cover.gleams[0], cover.gleams[1], cover.gleams[2]});
      clear_(x, y) = cover.clear;
    });
    fill(range, {&seen_, &table_}, [&](int x, int y, Vec2 place) {
      Rgb table = colourAt(*view.table, place);
      for (const ImageOfBall& other : view.others) {
        if (squaredLength(place - other.centre) >
            square(shadowReach * other.looks.radius) * 2 + squaredLength(other.streak) / 2)
          continue;
        const Cover cover = coverAt(other, place, cell);
        table = cover.light + table * cover.clear;
      }
      set(table_, x, y, table);
      const bool isShown = view.frame->shows(place);
      shown_(x, y) = isShown ? 1 : 0;
      set(seen_, x, y, isShown ? view.frame->colourAt(place) : table);
    });
    unexplained_ =
        (seen_[0] - table_[0]).abs() + (seen_[1] - table_[1]).abs() + (seen_[2] - table_[2]).abs();
  }

  /// Each is a sum of absolute differences, over the pixels that the shifted ball would change.
  [[nodiscard]] double frameFromBall(int x, int y) const { return fromBall(seen_, x, y); }
  [[nodiscard]] double tableFromBall(int x, int y) const { return fromBall(table_, x, y); }
  [[nodiscard]] double frameFromTable(int x, int y) const {
    return under(unexplained_, x, y).sum();
  }

  /// How much the ball lowers the sum of the squared differences. That sum has no flat minimum, as
  /// the absolute ones have along a streak. The ball may be brighter on one side than it was, which
  /// would otherwise draw it towards that side.
  [[nodiscard]] double explainedSquares(int x, int y) const {
    double sum = 0;
    Grid brighter = Grid::Zero(clear_.rows(), clear_.cols());
    for (std::size_t i = 0; i < 3; ++i) {
      const auto seen = under(seen_.at(i), x, y);
      const auto table = under(table_.at(i), x, y);
      const Grid miss = (seen - light_.at(i) - clear_ * table) * under(shown_, x, y);
      sum += ((seen - table).square() - miss.square()).sum();
      brighter += miss;
    }
    // The three are orthogonal, so each is fitted alone. Fitting less than all of a gleam keeps
    // noise from passing for one.
    constexpr double gleamShare = 0.9;
    for (const Grid& gleam : gleams_)
      sum += gleamShare * square((gleam * brighter).sum()) / (3 * gleam.square().sum());
    return sum;
  }

private:
  [[nodiscard]] Eigen::Block<const Grid> under(const Grid& grid, int x, int y) const {
    return grid.block(range_ + x, range_ + y, clear_.rows(), clear_.cols());
  }
  [[nodiscard]] double fromBall(const Colours& picture, int x, int y) const {
    const auto miss = [&](std::size_t i) {
      return (under(picture.at(i), x, y) - light_.at(i) - clear_ * under(table_.at(i), x, y)).abs();
    };
    return (miss(0) + miss(1) + miss(2)).sum();
  }

  int range_;
  Colours light_;
  std::array<Grid, 3> gleams_;
  Grid clear_;
  Colours seen_;
  Colours table_;
  Grid shown_;  ///< 1 within the frame, and 0 beyond its edge.
  Grid unexplained_;
};

/// The peak of `value` over the shifts within `range`, between cells by a paraboloid.
Match peakOf(int range, const std::function<double(int, int)>& value) {
  Match best;
  for (int y = -range; y <= range; ++y) {
    for (int x = -range; x <= range; ++x) {
      if (const double here = value(x, y); here > best.quality) best = {{1.0 * x, 1.0 * y}, here};
    }
  }
  const auto x = static_cast<int>(best.centre.x);
  const auto y = static_cast<int>(best.centre.y);
  const Vec2 slope = Vec2{value(x + 1, y) - value(x - 1, y), value(x, y + 1) - value(x, y - 1)} / 2;
  const Vec2 bend{2 * best.quality - value(x + 1, y) - value(x - 1, y),
                  2 * best.quality - value(x, y + 1) - value(x, y - 1)};
  // A slanting streak makes a slanting ridge.
  const double twist =
      (value(x + 1, y + 1) + value(x - 1, y - 1) - value(x + 1, y - 1) - value(x - 1, y + 1)) / 4;
  const double determinant = bend.x * bend.y - square(twist);
  if (bend.x > 0 && determinant > 0 && determinant < infinity)
    best.centre += Rect::around({}, 1).clamp(
        Vec2{bend.y * slope.x + twist * slope.y, bend.x * slope.y + twist * slope.x} / determinant);
  return best;
}

}  // namespace

BallLooks learnt(BallLooks looks, const TableView& view, Vec2 centre, double share) {
  constexpr int rays = 24;
  constexpr double darkestShadow = 0.5;
  BallLooks seen;
  for (int ray = 0; ray < rays; ++ray) {
    const Vec2 direction = (Angle::fromDegrees(360.0 * ray / rays)).direction();
    for (std::size_t i = 0; i < seen.rings.size(); ++i) {
      const double out =
          looks.radius * (static_cast<double>(i) + 0.4) / static_cast<double>(seen.rings.size());
      seen.rings.at(i) =
          seen.rings.at(i) + view.frame->colourAt(centre + direction * out) * (1.0F / rays);
    }
    const Vec2 beside = centre + direction * (looks.radius * (1 + shadowReach) / 2);
    const double dark = std::clamp(1 - (view.frame->colourAt(beside).brightness() + 1.0) /
                                           (colourAt(*view.table, beside).brightness() + 1),
                                   0.0, darkestShadow);
    seen.shadow += dark / rays;
    seen.shadowSide += direction * (2 * dark / rays);
  }
  for (std::size_t i = 0; i < seen.rings.size(); ++i)
    looks.rings.at(i) = mixed(looks.rings.at(i), seen.rings.at(i), share);
  looks.shadow += (seen.shadow - looks.shadow) * share;
  looks.shadowSide += (seen.shadowSide - looks.shadowSide) * share;
  return looks;
}

Match search(const ImageOfBall& expected, const TableView& view, double range,
             const std::function<double(Vec2)>& handicap) {
  constexpr int cellsPerRadius = 4;
  constexpr int aside = 2 * cellsPerRadius;
  const double cell = expected.looks.radius / cellsPerRadius;
  const int cells = static_cast<int>(std::ceil(range / cell));
  const Comparison compare(expected, view, cell, std::max(cells + 1, aside));
  std::vector<double> around;
  for (const int y : {-aside, 0, aside}) {
    for (const int x : {-aside, 0, aside}) around.push_back(compare.tableFromBall(x, y));
  }
  const double contrast = 1 + quantileOf(around, 0.5);
  Match best = peakOf(cells, [&](int x, int y) {
    const Vec2 place = expected.centre + Vec2{1.0 * x, 1.0 * y} * cell;
    const double unexplained = compare.frameFromTable(x, y);
    const double whole = greater(unexplained, contrast);
    // A ball that rests for long is part of the background, so there it need not differ from that.
    const double withoutBall = range < expected.looks.radius ? whole : unexplained;
    return (withoutBall - compare.frameFromBall(x, y)) / whole - handicap(place);
  });
  best.centre = expected.centre + best.centre * cell;
  return best;
}

Match refine(const ImageOfBall& rough, const TableView& view) {
  const double cell = rough.looks.radius / 10;
  ImageOfBall ball = rough;
  Match best;
  // A parabola is unbiased only when its peak is at the middle cell, so the grid is moved there.
  for (const int range : {3, 0}) {
    const Comparison compare(ball, view, cell, range + 1);
    best = peakOf(range, [&](int x, int y) { return compare.explainedSquares(x, y); });
    best.centre = ball.centre += best.centre * cell;
  }
  return best;
}

}  // namespace locus
