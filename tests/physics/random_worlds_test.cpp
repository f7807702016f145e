// Mixed masses, inertias, frictions and walls, and the scenes in which they once went wrong.

#include <algorithm>
#include <array>
#include <cstdint>

#include "core/math/random.hpp"
#include "core/physics/world/checks.hpp"
#include "core/physics/world/world.hpp"
#include "tests/support/given.hpp"
#include "tests/support/scenes.hpp"
#include "tests/support/workspace.hpp"

namespace locus::test {
namespace {

/// A few unlike rigid balls in a closed room of 2 by 3, among sloping walls and perhaps a peg.
World randomWorld(std::uint64_t seed, double massRatio) {
  Random random(seed);
  const auto oneOf = [&]<class... Values>(Values... values) {
    const auto place = static_cast<std::size_t>(random.between(0, sizeof...(values)));
    return std::array{values...}.at(place);
  };
  const auto point = [&] { return Vec2{random.between(-1, 1), random.between(0, 3)}; };
  const auto friction = [&] { return oneOf(0.0, 0.0, 0.1, 0.3, 1.0, 2.0, 10.0); };
  const auto restitution = [&] { return oneOf(0.0, 0.001, 0.01, 0.1, 0.5, 0.9, 1.0, 1.0); };

  World world;
  world.gravity = oneOf(Vec2{0, -9.81}, Vec2{2, -9.81}, Vec2{});
  const Friction ofScene{friction(), oneOf(0.0, 0.0, 0.5)};
  world.material = {Rigid{}, 1, restitution(), ofScene};
  if (oneOf(true, false, false)) {
    world.walls.box = Rect{{-1, 0}, {1, 3}};
  } else {
    world.walls.segments = {
        {{-1, 0}, {1, 0}}, {{1, 0}, {1, 3}}, {{1, 3}, {-1, 3}}, {{-1, 3}, {-1, 0}}};
  }
  for (int left = oneOf(0, 1, 2, 3); left > 0; --left)
    world.walls.segments.push_back({point(), point()});

  for (const std::size_t count = oneOf(2U, 3U, 5U, 8U, 12U); world.balls.size() < count;) {
    Ball ball{.start = {point()}, .radius = random.between(0.025, 0.26)};
    const auto overlaps = [&](const Ball& other) {
      return length(other.start.position - ball.start.position) < other.radius + ball.radius;
    };
    if (world.walls.anyWithin(ball.start.position, ball.radius) ||
        std::ranges::any_of(world.balls, overlaps))
      continue;
    ball.fixed = world.balls.size() == 2 && oneOf(true, false, false);
    if (!ball.fixed) {
      ball.start.velocity = {random.between(-2, 2), random.between(-2, 2)};
      ball.start.spin = random.between(-20, 20);
    }
    ball.mass = oneOf(1.0, massRatio / 10) * random.between(1, 10);
    OwnProperties own{.inertia = oneOf(0.05, 0.4, 0.5, 1.0)};
    if (oneOf(true, false, false)) own.friction = friction();
    if (oneOf(true, false, false)) own.restitution = restitution();
    ball.own.edit() = own;
    world.balls.push_back(ball);
  }
  return world;
}

/// Looks fifty times in each unit of time. Lifting a pile out of its slop is the only rise allowed.
void expectSound(const World& world, double duration) {
  const std::unique_ptr<Simulation> simulation = simulate(world, {});
  const Invariants start = invariantsOf(world, startingMotions(world));
  EnergyExtremes energy{.peakKinetic = start.kinetic + start.rotational};
  double deepest = 0;
  for (int look = 0; look < 50 * duration; ++look) {
    const std::vector<Motion> motions = simulation->motionsAt(look / 50.0, ignoreTime);
    const Invariants now = invariantsOf(world, motions);
    energy.note(now.energyFromStart() - start.energyFromStart(), now.kinetic);
    deepest = greater(deepest, deepestOverlap(world, motions));
  }
  EXPECT_LT(energy.greatestRise, 1e-3 * (energy.peakKinetic + liftingEnergy(world)));
  EXPECT_LT(deepest, 0.02 * std::ranges::min(world.balls, {}, &Ball::radius).radius);
}

std::string sceneNamed(const std::string& name) {
  return contents(LOCUS_SOURCE_DIR "/tests/physics/scenes/" + name + ".toml");
}

TEST(RandomWorlds, NoBallEntersAWallAndEnergyNeverRises) {
  for (std::uint64_t seed = 0; seed < 120; ++seed) {
    SCOPED_TRACE(seed);
    expectSound(randomWorld(seed, std::array{10.0, 100.0, 1e6}.at(seed % 3)), 3);
  }
}

TEST(RandomWorlds, InelasticCrowdsWithNoGravityEnd) {
  for (const double restitution : {0.0, 0.01, 0.1}) {
    for (const double friction : {0.0, 1.0}) {
      const std::string scene = fmt::format(
          "friction = {}\nbox = {{ min = [0, 0], max = [1, 1] }}\n[[crowd]]\n"
          "count = 40\nradius = [0.04, 0.05]\nvelocity = [-0.5, 2]",
          friction);
      expectSound(experimentOf(rigid(3, restitution) + scene).world, 3);
    }
  }
}

TEST(RandomWorlds, BallsThatAreSqueezedAgainstAWallDoNotStall) {
  for (const char* name : {"stall-two-balls", "stall-inelastic", "stall-unequal"}) {
    const World world = experimentOf(sceneNamed(name)).world;
    int reports = 0;  // One comes with every 10,000 predictions.
    simulate(world, {})->motionsAt(2, [&](double /*time*/) {
      if (++reports > 10) throw Error(name);
    });
    expectSound(world, 2);
  }
}

TEST(RandomWorlds, APileHoldsUpABallAMillionTimesAsHeavy) {
  expectSound(experimentOf(sceneNamed("pile-200")).world, 1);
  const Experiment heavy = experimentOf(sceneNamed("heavy-on-light"));
  expectSound(heavy.world, 3);
  // The light balls' area alone, spread over the floor and the corners beside it, lifts it so far.
  EXPECT_GT(endOf(heavy)[0].position.y, 0.3 + 0.15);
}

TEST(RandomWorlds, MassesThatRoundingWouldSwampAreRefused) {
  const std::string balls = ball({0, 0}) + ball({0, 2}, {}, 1e11);
  EXPECT_THAT(refusal([&] { experimentOf(rigid(1, 0.5) + balls); }),
              AllOf(HasSubstr("ball 1"), HasSubstr("1e11"), HasSubstr("1e10")));
}

TEST(RandomWorlds, AWedgedBallStaysWedged) {
  expectSound(experimentOf(sceneNamed("through-wall")).world, 20);
}

TEST(RandomWorlds, ABallThatLeavesAContactRegainsItsWeight) {
  expectSound(experimentOf(sceneNamed("energy-rises")).world, 25);
}

TEST(RandomWorlds, ABallAlmostOnTopOfAnotherFalls) {
  EXPECT_NEAR(endOf(sceneNamed("almost-on-top"))[1].position.y, 0.1, 1e-3);
}

TEST(RandomWorlds, OverlappingSoftWallsActAsOne) {
  EXPECT_NEAR(endOf(sceneNamed("overlapping-walls"))[0].velocity.y, 0.5, 5e-3);
}

TEST(RandomWorlds, APileAtRestHasNoDrift) {
  const Workspace shell;
  shell.write("pyramid.toml", sceneNamed("pyramid"));
  const std::string report = shell("locus run pyramid.toml");
  EXPECT_LT(abs(std::stod(report.substr(report.find("drift") + 5))), 1e-6);
}

TEST(RandomWorlds, TheRunsCheckSeesARiseThatALaterLossHides) {
  const World world = experimentOf(rigid(1, 0.5) + ball({0, 0}, {2, 0})).world;
  const Invariants start = invariantsOf(world, startingMotions(world));
  Diagnostics seen;
  for (const double change : {-1.0, -0.5}) seen.energy.note(change, 1);
  EXPECT_THAT(runWarnings(world, start, start, seen), ElementsAre(HasSubstr("energy")));
  EXPECT_THAT(runWarnings(world, start, start, {}), IsEmpty());
}

}  // namespace
}  // namespace locus::test
