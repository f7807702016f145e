#include "core/tracks/fit/table_fit.hpp"

#include <map>

#include "core/base/ranges.hpp"
#include "core/base/text.hpp"
#include "core/base/unicode.hpp"
#include "core/math/least_squares.hpp"

namespace locus {
namespace {

/// In metres. A miss beyond this counts less and less, as when the model takes a wrong turn.
constexpr double usualTableMiss = 0.02;
/// In seconds. A shot is chaotic, so a fit takes in its marks in these steps.
constexpr std::array fittedTimes{0.3, 0.8, 1.8, 4.0};
/// More marks of one ball, or more shots, would add time and little else.
constexpr std::size_t marksPerBall = 30;
constexpr std::size_t mostFittedShots = 40;
/// The logarithm of each of the table's values is expected within this of the standard table's.
constexpr double tableSpread = 0.3;

constexpr auto tableSize = static_cast<Eigen::Index>(tableKeys.size());

/// The direction in radians, the logarithm of the speed, the roll, and the side spin as a fraction
/// of rolling.
Eigen::VectorXd numbersOf(const Stroke& stroke, double radius) {
  return Eigen::Vector4d(stroke.direction.radians(), std::log(stroke.speed), stroke.roll,
                         stroke.spin * radius / stroke.speed);
}

Stroke strokeOf(const Eigen::VectorXd& numbers, double radius) {
  const double speed = std::exp(std::clamp(numbers[1], -5.0, 3.0));
  return {Angle::fromRadians(numbers[0]), speed, std::clamp(numbers[2], -2.0, 2.0),
          std::clamp(numbers[3], -2.0, 2.0) * speed / radius};
}

std::array<double, tableKeys.size()> valuesOf(const World& world) {
  return {world.table.value().cloth, world.table.value().slowing,
          world.walls.restitution.value_or(1), world.walls.friction.value_or(0)};
}

World withFactors(World world, const Eigen::VectorXd& logarithms) {
  const auto times = [&, values = valuesOf(world)](Eigen::Index i) {
    return values.at(static_cast<std::size_t>(i)) * std::exp(std::clamp(logarithms[i], -2.0, 2.0));
  };
  world.table.value().cloth = times(0);
  world.table.value().slowing = times(1);
  world.walls.restitution = lesser(times(2), 1.0);
  world.walls.friction = times(3);
  return world;
}

/// The first two keep a spin that the marks do not show near its usual value.
Eigen::VectorXd missesOf(World world, const RecordedShot& shot, const Eigen::VectorXd& stroke,
                         double until) {
  strokeOf(stroke, world.balls[0].radius).giveTo(world.balls[0], world);
  const TableShot simulated = playOut(world, until);
  std::vector<double> all{stroke[2] - 0.5, stroke[3]};
  for (std::size_t ball = 0; ball < shot.marks.size(); ++ball) {
    const std::vector<TrackPoint>& marks = shot.marks[ball];
    const auto count = static_cast<std::size_t>(
        std::ranges::upper_bound(marks, until, {}, &TrackPoint::time) - marks.begin());
    for (std::size_t i = 0; i < count; i += 1 + count / marksPerBall) {
      const Vec2 miss =
          (simulated.at(ball, marks[i].time).position - marks[i].position) / usualTableMiss;
      const Vec2 tempered = unit(miss) * (3 * sqrt(std::log1p(squaredLength(miss))));
      append(all, {tempered.x, tempered.y});
    }
  }
  return Eigen::Map<Eigen::VectorXd>(all.data(), std::ssize(all));
}

/// Improves the stroke from the marks up to `until`. Returns the sum of the squared misses.
double improve(const World& world, const RecordedShot& shot, Eigen::VectorXd& stroke,
               double until) {
  const auto misses = [&](const Eigen::VectorXd& numbers) {
    return missesOf(world, shot, numbers, until);
  };
  stroke =
      LeastSquares{.residuals = misses, .settled = 3e-3, .mostEvaluations = 15}.minimumFrom(stroke);
  return misses(stroke).squaredNorm();
}

/// Steps each of the table's values up and down, and fits every stroke anew each time. Slopes would
/// mislead, since a hit that is just made or just missed makes the cost jump.
void improveTable(const World& standard, std::vector<RecordedShot>& shots,
                  Eigen::VectorXd& logarithms) {
  const double radius = standard.balls[0].radius;
  double least = infinity;
  const auto isBetter = [&](const Eigen::VectorXd& trial) {
    const World table = withFactors(standard, trial);
    std::vector<RecordedShot> refitted = shots;
    double cost = (trial / tableSpread).squaredNorm();
    for (RecordedShot& shot : refitted) {
      Eigen::VectorXd stroke = numbersOf(shot.stroke, radius);
      cost += improve(worldOf(table, shot), shot, stroke, fittedTimes.back());
      shot.stroke = strokeOf(stroke, radius);
    }
    if (!(cost < least * (1 - 1e-3))) return false;
    std::tie(least, shots, logarithms) = std::tuple{cost, refitted, trial};
    return true;
  };
  isBetter(logarithms);
  // The paths depend far more on the restitution than on the others.
  const Eigen::Matrix4d directions = Eigen::Vector4d(1, 1, 0.2, 1).asDiagonal();
  for (const double step : {0.16, 0.08, 0.04, 0.02}) {
    for (const Eigen::Vector4d direction : directions.colwise()) {
      while (isBetter(logarithms + direction * step) || isBetter(logarithms - direction * step)) {
      }
    }
  }
}

/// Fits the table and all the strokes at once. A livelier cushion and a slower cloth nearly cancel,
/// and changing one value at a time cannot follow that.
void improveTogether(const World& standard, std::vector<RecordedShot>& shots,
                     Eigen::VectorXd& logarithms) {
  const double radius = standard.balls[0].radius;
  const auto strokeIn = [](auto& numbers, std::size_t shot) {
    return numbers.segment(tableSize + 4 * static_cast<Eigen::Index>(shot), 4);
  };
  Eigen::VectorXd all(tableSize + 4 * std::ssize(shots));
  all.head(tableSize) = logarithms;
  for (std::size_t i = 0; i < shots.size(); ++i)
    strokeIn(all, i) = numbersOf(shots[i].stroke, radius);
  const auto misses = [&](const Eigen::VectorXd& numbers) -> Eigen::VectorXd {
    const World table = withFactors(standard, numbers.head(tableSize));
    const Eigen::VectorXd unusual = numbers.head(tableSize) / tableSpread;
    std::vector<double> joined(unusual.begin(), unusual.end());
    for (std::size_t i = 0; i < shots.size(); ++i) {
      append(joined, missesOf(worldOf(table, shots[i]), shots[i], strokeIn(numbers, i),
                              fittedTimes.back()));
    }
    return Eigen::Map<Eigen::VectorXd>(joined.data(), std::ssize(joined));
  };
  all = LeastSquares{.residuals = misses, .settled = 1e-4, .mostEvaluations = 30}.minimumFrom(all);
  logarithms = all.head(tableSize);
  for (std::size_t i = 0; i < shots.size(); ++i)
    shots[i].stroke = strokeOf(strokeIn(all, i), radius);
}

/// The striker's last mark before each of its turns at a cushion.
std::vector<TrackPoint> beforeCushions(const World& table, const RecordedShot& shot) {
  const Rect bed = table.room().value_or(Rect{});
  const Rect clear = bed.grown(-4 * table.balls[0].radius);
  const std::vector<TrackPoint>& marks = shot.marks[0];
  std::vector<TrackPoint> found;
  for (std::size_t i = 1; i + 1 < marks.size(); ++i) {
    const Vec2 here = marks[i].position;
    const Vec2 outwards = here - clear.clamp(here);
    for (const Vec2 normal : {Vec2{outwards.x, 0}, Vec2{0, outwards.y}}) {
      if (dot(here - marks[i - 1].position, normal) > 0 &&
          dot(marks[i + 1].position - here, normal) <= 0)
        found.push_back(marks[i - 1]);
    }
  }
  return found;
}

}  // namespace

std::vector<RecordedShot> shotsOnTable(const Recording& recording, const std::string& file,
                                       const World& table) {
  const double radius = table.balls[0].radius;
  const Rect bed = table.room().value_or(Rect{});
  const auto departure = [&](const std::vector<TrackPoint>& marks) {
    const auto away = std::ranges::find_if(marks, [&](const TrackPoint& mark) {
      return length(mark.position - marks[0].position) > radius / 2;
    });
    return marks.end() - away < 3 ? infinity : away->time;
  };
  std::map<std::size_t, RecordedShot> runs;
  for (const Track& track : recording.tracks) {
    if (track.marks.empty()) continue;
    for (TrackPoint& mark : runs[track.run].marks.emplace_back(track.marks)) {
      mark.position = mark.position * (recording.metresPerUnit > 0 ? recording.metresPerUnit : 1);
      if (!bed.grown(4 * radius).contains(mark.position))
        failAt(printable(file),
               "the mark at [{}, {}] m is off the table; positions must be in metres from its "
               "corner, within [{}, {}]",
               rough(mark.position.x), rough(mark.position.y), bed.max.x, bed.max.y);
    }
  }
  std::vector<RecordedShot> shots;
  for (auto& [run, shot] : runs) {
    std::ranges::stable_sort(shot.marks, {}, departure);
    const double start = departure(shot.marks[0]);
    if (start == infinity) continue;
    std::erase_if(shot.marks[0], [&](const TrackPoint& mark) { return mark.time < start; });
    for (std::vector<TrackPoint>& marks : shot.marks) {
      for (TrackPoint& mark : marks) mark.time = greater(mark.time - start, 0.0);
    }
    const auto& [first, second] = std::tie(shot.marks[0][0], shot.marks[0][1]);
    shot.stroke = {heading(second.position - first.position),
                   greater(length(second.position - first.position) / second.time, 0.01)};
    shot.name = tr("{file}, run {number}", printable(file), run + 1);
    shots.push_back(shot);
  }
  return shots;
}

World worldOf(const World& table, const RecordedShot& shot) {
  World world = table;
  world.balls.assign(shot.marks.size(), {{}, table.balls[0].radius, table.balls[0].mass});
  for (std::size_t i = 0; i < shot.marks.size(); ++i)
    world.balls[i].start.position = table.room()
                                        .value_or(Rect{})
                                        .grown(-world.balls[i].radius)
                                        .clamp(shot.marks[i][0].position);
  shot.stroke.giveTo(world.balls[0], world);
  return world;
}

void fitStroke(const World& table, RecordedShot& shot, double until) {
  const World world = worldOf(table, shot);
  const Eigen::VectorXd rough = numbersOf(shot.stroke, world.balls[0].radius);
  double least = infinity;
  // The spin is not seen, so the search starts from its present value, and from each kind of
  // stroke.
  for (const Vec2 spin :
       {Vec2{rough[2], rough[3]}, {0, -0.6}, {0, 0.6}, {1, -0.6}, {1, 0.6}, {-0.7, 0}}) {
    Eigen::VectorXd stroke = Eigen::Vector4d(rough[0], rough[1], spin.x, spin.y);
    double cost = infinity;
    for (const double time : fittedTimes) {
      cost = improve(world, shot, stroke, lesser(time, until));
      if (time >= until) break;
    }
    if (cost < least) shot.stroke = strokeOf(stroke, world.balls[0].radius);
    least = lesser(least, cost);
  }
}

TableFit fitTable(const World& table, std::span<const RecordedShot> shots) {
  TableFit fit{table};
  std::vector<RecordedShot> others;
  for (std::size_t i = 0; i < shots.size(); ++i)
    (i % 2 == 0 && fit.fitted.size() < mostFittedShots ? fit.fitted : others).push_back(shots[i]);
  Eigen::VectorXd factors = Eigen::VectorXd::Zero(tableSize);
  for (int round = 0; round < 2; ++round) {
    for (RecordedShot& shot : fit.fitted) fitStroke(fit.table, shot);
    improveTable(table, fit.fitted, factors);
    improveTogether(table, fit.fitted, factors);
    fit.table = withFactors(table, factors);
  }
  fit.values = valuesOf(fit.table);
  for (RecordedShot& shot : others) {
    const std::vector<TrackPoint> turns = beforeCushions(table, shot);
    if (turns.size() < 2) continue;
    fitStroke(fit.table, shot, turns[0].time);
    const TableShot predicted = playOut(worldOf(fit.table, shot));
    // Each is taken just before the next cushion.
    for (std::size_t i = 1; i < turns.size() && i <= fit.misses.size(); ++i)
      fit.misses.at(i - 1).push_back(
          length(predicted.at(0, turns[i].time).position - turns[i].position));
  }
  return fit;
}

}  // namespace locus
