#include "core/scene/resolve/experiment.hpp"

#include <algorithm>
#include <utility>

#include "core/base/language.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/math/round_number.hpp"
#include "core/physics/world/invariants.hpp"
#include "core/physics/world/scales.hpp"
#include "core/scene/resolve/crowd.hpp"
#include "core/scene/resolve/physics_settings.hpp"
#include "core/scene/resolve/sweep_settings.hpp"
#include "core/scene/resolve/table_layout.hpp"
#include "core/scene/settings/setting_text.hpp"
#include "core/scene/settings/tables.hpp"

namespace locus {
namespace {

constexpr std::size_t mostCrowds = 1000;

/// A starting overlap under this fraction of the radius comes from typing positions as decimals.
constexpr double noticeableOverlap = 1e-3;

std::size_t sizeOf(const Member& member) {
  const auto* crowd = std::get_if<Crowd>(&member.content);
  return crowd == nullptr ? 1 : crowd->count;
}

const Member& memberWith(const Scene& scene, std::size_t ball) {
  return *std::ranges::find_if(scene.members, [&](const Member& member) {
    return std::exchange(ball, ball - sizeOf(member)) < sizeOf(member);
  });
}

std::string named(const Scene& scene, std::size_t ball) {
  const std::string& place = memberWith(scene, ball).place;
  return tr("ball {number}", ball) + (place.empty() ? "" : " (" + place + ")");
}

void checkSettings(const Settings& settings) {
  for (const SettingSpec& spec : settingTable()) {
    if (spec.topic != Topic::Offsets && spec.topic != Topic::Shot) continue;
    const bool isOfStroke =
        spec.topic == Topic::Offsets || contains(tableSweepFields(), spec.field);
    if (!isGiven(settings, spec.field) ||
        (isOfStroke && settings.striker.given && settings.target.given))
      continue;
    const std::string place =
        std::visit([&](auto field) { return (settings.*field).place; }, spec.field);
    if (spec.ballKey.empty() && isOfStroke)
      fail("{} belongs to a sweep; name a striker and a target, or leave it out", place);
    if (spec.ballKey.empty())
      fail(
          "{} belongs to a sweep of two-ball shots; a many-ball scene has no such setting, so "
          "leave it out",
          place);
    fail("{} belongs to a sweep; in this scene each [[ball]] or [[crowd]] has its own '{}'", place,
         spec.ballKey);
  }
  if (std::holds_alternative<Sticky>(*settings.contact) || powerOf(*settings.contact))
    failAt(settings.contact.place,
           "{contact} is for shots of two balls; many balls take spring, hertz or rigid",
           nameOf(*settings.contact));
  if (settings.integrator.given && std::holds_alternative<Precise>(*settings.integrator) &&
      exponentOf(*settings.contact)) {
    failAt(settings.integrator.place,
           "precise follows one contact at a time, so it is for shots; many balls take any other, "
           "such as verlet");
  }
}

Rect regionOf(const Crowd& crowd, const World& world, const std::string& place) {
  const std::optional<Rect> room = world.room();
  if (!crowd.region) {
    if (!room) failAt(place, "a crowd needs room: give it a 'region', or the scene a 'box'");
    return *room;
  }
  if (room && !room->contains(*crowd.region))
    failAt(place, "the crowd's region must lie inside the box");
  return *crowd.region;
}

/// Crowds keep clear of every [[ball]], even a later one, and of the crowds before them.
std::vector<Ball> placeBalls(const Scene& scene, const World& world) {
  std::size_t total = 0;
  std::size_t crowds = 0;
  std::vector<Ball> placed;
  for (const Member& member : scene.members) {
    total += sizeOf(member);
    const auto* ball = std::get_if<Ball>(&member.content);
    if (ball != nullptr) placed.push_back(*ball);
    if (static_cast<double>(total) > limits::balls || (ball == nullptr && ++crowds > mostCrowds)) {
      failAt(member.place, "this passes the limit of {} balls or {} crowds",
             fixed(limits::balls, 0), mostCrowds);
    }
  }
  std::size_t nextOfCrowds = placed.size();
  placed.reserve(total);
  PlacedBalls others(crowds > 0 ? std::span<const Ball>(placed) : std::span<const Ball>());
  for (const Member& member : scene.members) {
    const auto* crowd = std::get_if<Crowd>(&member.content);
    if (crowd == nullptr) continue;
    const std::vector<Ball> added = placeCrowd(*crowd, regionOf(*crowd, world, member.place),
                                               others, world.walls, member.place);
    append(placed, added);
    if (--crowds > 0) others.add(added);
  }
  std::vector<Ball> balls;
  if (nextOfCrowds == 0) return placed;
  balls.reserve(total);
  std::size_t nextOfBalls = 0;
  for (const Member& member : scene.members) {
    std::size_t& next = std::holds_alternative<Ball>(member.content) ? nextOfBalls : nextOfCrowds;
    for (std::size_t i = 0; i < sizeOf(member); ++i) balls.push_back(placed[next++]);
  }
  return balls;
}

void checkPlaces(const Scene& scene, const World& world) {
  for (std::size_t i = 0; i < world.balls.size(); ++i) {
    const Ball& ball = world.balls[i];
    const Vec2 at = ball.start.position;
    if (greater(abs(at.x), abs(at.y)) > 1e12 * ball.radius) {
      fail(
          "{} is too small for its distance from the origin, where rounding would swamp its radius",
          named(scene, i));
    }
    if (!world.material.isRigid() && world.restitutionOf(ball) < limits::leastSoftRestitution) {
      failAt(named(scene, i),
             "restitution {value} would need endless damping in a soft contact; use {least} to 1, "
             "or --contact rigid",
             world.restitutionOf(ball), limits::leastSoftRestitution);
    }
    if (ball.fixed) continue;
    // A soft ball may start pressed into a wall, as it is when it rests on one.
    const double clear =
        world.material.isRigid() ? ball.radius * (1 - noticeableOverlap) : ball.radius / 2;
    world.walls.forEachWithin(at, clear, [&](PartnerId wall, const WallGeometry&) {
      fail(
          isSegment(wall)
              ? translatable(
                    "{ball} at {position} with radius {radius} is in {wall}; move it clear")
              : translatable(
                    "{ball} at {position} with radius {radius} is outside the box, through {wall}"),
          named(scene, i), fmt::format("[{}, {}]", exact(at.x), exact(at.y)), ball.radius,
          wallInWords(wall));
    });
  }
}

/// Also gives each ball on cloth its forward spin.
void putOnTable(const Scene& scene, World& world) {
  const bool hasCloth = world.table && world.table->cloth > 0;
  for (std::size_t i = 0; i < world.balls.size(); ++i) {
    Ball& ball = world.balls[i];
    ball.start.rolling = hasCloth ? ball.start.velocity * ball.own->roll.value_or(1) : Vec2{};
    if (!world.table || ball.fixed) continue;
    for (std::size_t number = 0; const auto& [centre, radius] : world.table->pockets) {
      if (length(ball.start.position - centre) <= radius)
        fail("{ball} starts in pocket {number}; move it clear", named(scene, i), number);
      ++number;
    }
    if (const std::optional<Rect> bed = world.table->bed;
        bed && !bed->grown(ball.radius / 2).contains(ball.start.position))
      fail("{ball} is off the table, whose bed runs from {first} to {last}", named(scene, i),
           fmt::format("[{}, {}]", exact(bed->min.x), exact(bed->min.y)),
           fmt::format("[{}, {}]", exact(bed->max.x), exact(bed->max.y)));
  }
}

/// A few balls on a table run until they rest, to the next tenth of a second.
double usualDurationOf(const Settings& settings, const World& world) {
  constexpr std::size_t fewBalls = 64;
  if (settings.duration.given || !world.table || world.balls.size() > fewBalls)
    return usualSceneDuration;
  const double rests = playOut(world).restTime.value_or(0);
  return rests > 0 ? std::ceil(10 * rests) / 10 : usualSceneDuration;
}

void checkMasses(const Scene& scene, const World& world) {
  if (!world.material.isRigid() || (world.keepsEnergy() && world.gravity == Vec2{})) return;
  const auto heaviest = std::ranges::max_element(
      world.balls, {}, [](const Ball& one) { return one.fixed ? 0 : one.mass; });
  const auto lightest = std::ranges::max_element(world.balls, {}, &Ball::inverseMass);
  const double ratio = heaviest->mass * lightest->inverseMass();
  if (ratio <= limits::rigidMassRatio * (1 + 1e-9)) return;
  fail(
      "{first} is {ratio} times as heavy as {second}, and rigid balls that can rest on each other "
      "may differ by at most {most} times; make the heavy one lighter, or fixed",
      named(scene, static_cast<std::size_t>(heaviest - world.balls.begin())), rough(ratio),
      named(scene, static_cast<std::size_t>(lightest - world.balls.begin())),
      rough(limits::rigidMassRatio));
}

/// Returns the deepest overlap.
double checkOverlaps(const Scene& scene, const World& world, Warnings& warnings) {
  const auto allows = [&](PartnerId ball) {
    const auto* crowd = std::get_if<Crowd>(&memberWith(scene, ball).content);
    return crowd != nullptr && crowd->overlap;
  };
  std::optional<Overlap> deepest;
  for (const Overlap& overlap : overlapsOf(world, startingMotions(world))) {
    if (world.balls[overlap.first].start.position == world.balls[overlap.second].start.position) {
      fail(
          "{first} and {second} have the same centre, so there is no direction to push them in; "
          "move one",
          named(scene, overlap.first), named(scene, overlap.second));
    }
    if (!deepest || overlap.depth > deepest->depth) deepest = overlap;
  }
  double depth = deepest ? deepest->depth : 0;
  if (deepest && depth > noticeableOverlap * world.balls[deepest->first].radius &&
      !allows(deepest->first) && !allows(deepest->second)) {
    warnings.push_back(tr("{first} and {second} overlap by {depth} at the start",
                          named(scene, deepest->first), named(scene, deepest->second),
                          rough(depth)));
  }
  return depth;
}

/// Returns the deepest that a ball starts in a wall.
double checkWallOverlaps(const Scene& scene, const World& world, Warnings& warnings) {
  double deepest = 0;
  std::optional<Overlap> worst;
  for (PartnerId i = 0; i < world.balls.size(); ++i) {
    const Ball& ball = world.balls[i];
    if (ball.fixed) continue;
    world.walls.forEachWithin(
        ball.start.position, ball.radius, [&](PartnerId wall, const WallGeometry& at) {
          const double depth = ball.radius - at.distance;
          deepest = greater(deepest, depth);
          if (depth > noticeableOverlap * ball.radius && (!worst || depth > worst->depth))
            worst = Overlap{i, wall, depth};
        });
  }
  if (worst) {
    warnings.push_back(tr("{first} and {second} overlap by {depth} at the start",
                          named(scene, worst->first), wallInWords(worst->second),
                          rough(worst->depth)));
  }
  return deepest;
}

/// Stiff enough for the heaviest ball against a wall, at the highest speed of closing, to press in
/// by `autoOverlap` of the smallest ball's diameter.
Material withAutoStiffness(const World& world) {
  double heaviest = 0;
  for (const Ball& ball : world.balls) heaviest = greater(heaviest, ball.fixed ? 0 : ball.mass);
  const double smallest = std::ranges::min(world.balls, {}, &Ball::radius).radius;
  const double energy = heaviest * square(scalesOf(world, 0).fastest);
  return energy > 0 ? world.material.stiffEnoughFor(energy, autoOverlap * 2 * smallest)
                    : world.material;
}

void checkWork(const Settings& settings, const Experiment& experiment, const Scales& scales) {
  const World& world = experiment.world;
  const double duration = experiment.dots.duration;
  const auto balls = static_cast<double>(world.balls.size());
  double steps = duration / world.dt;
  if (world.material.isRigid()) {
    // Rigid balls take no steps, so this counts crossings of the box, and falls of one radius.

    const double smallest = std::ranges::min(world.balls, {}, &Ball::radius).radius;
    steps = duration * sqrt(length(world.gravity) / smallest);
    if (const std::optional<Rect> room = world.room())
      steps += duration * scales.fastest / lesser(room->width(), room->height());
  }
  const double most = lesser(limits::stepsPerRun, limits::ballStepsPerRun / balls);
  if (steps <= most) return;
  failAt(settings.duration.place,
         world.material.isRigid()
             ? translatable("{value} would take {steps} steps, and at most {most} are allowed with "
                            "these balls; use {enough} or less")
         : settings.dt.given
             ? translatable("{value} would take {steps} steps, and at most {most} are allowed with "
                            "these balls; use {enough} or less, or a longer --dt")
             : translatable("{value} would take {steps} steps, and at most {most} are allowed with "
                            "these balls; use {enough} or less, or a softer contact"),
         duration, rough(steps), rough(most), rough(roundDown(duration * most / steps)));
}

/// `scene` has its table's defaults filled in.
Experiment checkedExperiment(const Scene& scene, Warnings& warnings) {
  const Settings& settings = scene.settings;
  checkSettings(settings);
  Experiment experiment;
  World& world = experiment.world;
  world.material = makeMaterial(settings);
  layOutTable(scene, world);
  world.balls = placeBalls(scene, world);
  world.gravity = scene.gravity;
  world.inertia =
      settings.inertia.value.value_or(settings.cloth.value ? sphereInertia : discInertia);
  world.integrator = settings.integrator.value.value_or(Verlet{});
  world.allowUnstable = *settings.allowUnstable;
  if (settings.stiffness.automatic) world.material = withAutoStiffness(world);
  putOnTable(scene, world);
  checkPlaces(scene, world);
  checkMasses(scene, world);

  const double inBalls = checkOverlaps(scene, world, warnings);
  const double inWalls = checkWallOverlaps(scene, world, warnings);
  if (settings.striker.given != settings.target.given)
    warnings.push_back(tr("a sweep on a table needs both a --striker and a --target"));
  experiment.sweep = makeTableSweep(settings, world);
  if (experiment.sweep) world = experiment.sweep->world;
  experiment.dots = makeDotSpacing(settings, usualDurationOf(settings, world), limits::dotsPerRun);
  const Scales scales = scalesOf(world, world.material.storedEnergy(greater(inBalls, inWalls)));
  if (!world.material.isRigid()) {
    checkStep(settings, scales.contactTime, scales.safeStep, warnings);
    experiment.usualStep = scales.fastest > 0 ? scales.safeStep : experiment.dots.duration;
    world.dt = settings.dt.value.value_or(experiment.usualStep);
  }
  checkWork(settings, experiment, scales);
  return experiment;
}

}  // namespace

Experiment makeExperiment(const Scene& scene, Warnings& warnings) {
  // Only a table's scene is copied, since another may hold a million balls.
  if (!scene.settings.table.given) return checkedExperiment(scene, warnings);
  Scene onTable = scene;
  onTable.settings = withTableDefaults(scene.settings);
  return checkedExperiment(onTable, warnings);
}

}  // namespace locus
