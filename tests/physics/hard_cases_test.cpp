// Faults that users of other engines have reported. Mass 1 and radius 0.5 unless stated.

#include <numbers>

#include "core/physics/world/invariants.hpp"
#include "tests/support/given.hpp"
#include "tests/support/scenes.hpp"

namespace locus::test {
namespace {

constexpr double exactly = 1e-8;
constexpr double elasticSoft = 1e-3;
constexpr double dampedSoft = 5e-3;
constexpr const char* bigBox = "box = { min = [-50, 0], max = [50, 10] }\n";

void expectVelocities(const std::string& scene, const std::vector<Vec2>& expected,
                      double tolerance) {
  const std::vector<Motion> end = endOf(scene);
  ASSERT_EQ(end.size(), expected.size());
  for (std::size_t i = 0; i < end.size(); ++i) {
    EXPECT_TRUE(near(end[i].velocity, expected[i], tolerance)) << "ball " << i << " of\n" << scene;
  }
}

TEST(HardCases, SlowHitsBounce) {
  const double side = std::numbers::sqrt3 / 4;
  for (const double v : {1e-6, 0.1, 1e3}) {
    expectVelocities(rigid(4 / v) + ball({-2, 0.5}, {v, 0}) + ball({0, 0}),
                     {Vec2{0.25, side} * v, Vec2{0.75, -side} * v}, exactly * v);
  }
}

TEST(HardCases, AShallowHitLeavesTheWall) {
  expectVelocities(rigid(3) + bigBox + ball({0, 1}, {5, -0.5}), {{5, 0.5}}, exactly);
  expectVelocities(rigid(3) + bigBox + ball({0, 0.500001}, {5, -1e-6}), {{5, 1e-6}}, 1e-15);
}

TEST(HardCases, FastThinCutsDoNotTunnel) {
  for (const double scale : {1.0, 1e7}) {
    const std::string target = ball({0, 0});
    expectVelocities(rigid(1) + ball({-10, 0.99}, {100 * scale, 0}) + target,
                     {Vec2{98.01, 13.96566862} * scale, Vec2{1.99, -13.96566862} * scale},
                     exactly * scale);
    expectVelocities(rigid(1) + ball({-10, 1.01}, {100 * scale, 0}) + target,
                     {{100 * scale, 0}, {}}, 0);
  }
}

TEST(HardCases, OverlappingBallsThatPartGetNoImpulse) {
  expectVelocities(rigid(1) + ball({0, 0}, {-1, 0}) + ball({0.9, 0}, {1, 0}), {{-1, 0}, {1, 0}}, 0);
}

TEST(HardCases, TouchingBallsDoNotPassThrough) {
  expectVelocities(rigid(1) + ball({0, 0}, {1, 0}) + ball({1, 0}), {{}, {1, 0}}, exactly);
}

TEST(HardCases, BothBallsMayBeMoving) {
  expectVelocities(rigid(3) + ball({-2, 0}, {1, 0}, 3) + ball({2, 0}, {-1, 0}), {{}, {2, 0}},
                   exactly);
}

TEST(HardCases, ACornerShotReturns) {
  expectVelocities(
      rigid(3) + "box = { min = [0, 0], max = [4.5, 4.5] }" + ball({1, 1}, {1.5, 1.5}, 1, 0.028575),
      {{-1.5, -1.5}}, exactly);
}

TEST(HardCases, ElasticBouncesKeepTheirHeightOnAFloorOrACircle) {
  const std::string drop = rigid(1000 * 2 * std::sqrt(2 / 9.81)) + "gravity = [0, -9.81]\n";
  EXPECT_NEAR(endOf(drop + bigBox + ball({0, 1.5}))[0].position.y, 1.5, 1e-6);
  EXPECT_NEAR(endOf(drop + ball({0, 1.5}) + ball({0, -2}, {}, 1, 2) + "fixed = true")[0].position.y,
              1.5, 1e-6);
}

TEST(HardCases, AnElasticGasKeepsItsEnergy) {
  const Experiment gas =
      experimentOf(rigid(1e5) + "box = { min = [0, 0], max = [10, 10] }" + ball({2, 2}, {1, 0.3}) +
                   ball({5, 5}, {-0.7, 0.2}) + ball({8, 3}, {0, -1}));
  EXPECT_NEAR(invariantsOf(gas.world, endOf(gas)).energy(), 1.31, exactly);
}

TEST(HardCases, ADyingBounceComesToRest) {
  const Experiment drop = experimentOf(rigid(100) + "restitution = 0.7\ngravity = [0, -9.81]\n" +
                                       bigBox + ball({0, 1.5}, {0.1, 0}));
  const auto simulation = simulate(drop.world, {});
  EXPECT_NE(simulation->motionsAt(2.5, ignoreTime)[0].velocity.y, 0);
  for (const double time : {2.5586, 2.56, 3.0, 100.0}) {
    const Motion motion = simulation->motionsAt(time, ignoreTime)[0];
    EXPECT_TRUE(near(motion.position, {0.1 * time, 0.5}, exactly)) << time;
    EXPECT_TRUE(near(motion.velocity, {0.1, 0}, exactly)) << time;
  }
}

TEST(HardCases, NewtonsCradle) {
  const std::string balls = ball({-1.5, 0}, {1, 0}) + ball({0, 0}) + ball({1, 0});
  expectVelocities(rigid(2) + balls, {{}, {}, {1, 0}}, exactly);
  for (const double k : {30.0, 1e4, 3e7}) {
    const std::string soft = fmt::format("duration = 2\nstiffness = {}\n", k);
    expectVelocities(soft + balls, {{-0.130262, 0}, {0.150230, 0}, {0.980032, 0}}, elasticSoft);
    expectVelocities(soft + "contact = 'hertz'" + balls,
                     {{-0.070952, 0}, {0.076403, 0}, {0.994549, 0}}, elasticSoft);
  }
}

TEST(HardCases, SimultaneousHitsAreShared) {
  // By symmetry, momentum and energy: the striker returns at 1/5, and each target leaves at 30
  // degrees.
  const double root3 = std::numbers::sqrt3;
  expectVelocities(rigid(5) + ball({-3, 0}, {1, 0}) + ball({0, 0.5}) + ball({0, -0.5}),
                   {{-0.2, 0}, {0.6, root3 / 5}, {0.6, -root3 / 5}}, exactly);
  expectVelocities(rigid(5) + ball({-3, 0}, {1, 0}) + ball({0, 0}) + ball({3, 0}, {-1, 0}),
                   {{-1, 0}, {}, {1, 0}}, exactly);
}

TEST(HardCases, SoftRestitutionHoldsForAnyMassesAndAtWalls) {
  for (const std::string& law : softLaws()) {
    for (const double e : {0.9, 0.5, 0.1}) {
      const std::string soft =
          fmt::format("contact = '{}'\nstiffness = 1e4\nduration = 1\nrestitution = {}\n", law, e);
      for (const double m : {1.0, 9.0}) {
        expectVelocities(soft + ball({-1.23457, 0}, {1, 0}) + ball({0, 0}, {}, m),
                         {{(1 - e * m) / (1 + m), 0}, {(1 + e) / (1 + m), 0}}, dampedSoft);
      }
      expectVelocities(soft + bigBox + ball({0, 0.7}, {0, -1}), {{0, e}}, dampedSoft);
    }
  }
}

TEST(HardCases, CoincidentCentresAreRefusedByName) {
  EXPECT_THAT(refusal([] { experimentOf(ball({1, 1}) + ball({5, 5}) + ball({1, 1})); }),
              HasSubstr("ball 0 (s.toml:2:1) and ball 2 (s.toml:14:1)"));
}

TEST(HardCases, RealStiffnessRunsAtTheDefaultStep) {
  constexpr double mass = 0.0117286126;
  expectVelocities("contact = 'hertz'\nstiffness = 2.357022604e9\nduration = 1e-3" +
                       ball({-0.011, 0}, {10, 0}, mass, 0.01) +
                       ball({0.011, 0}, {-10, 0}, mass, 0.01),
                   {{-10, 0}, {10, 0}}, 10 * elasticSoft);
}

TEST(HardCases, ASoftSpringALongStepAndABlowUpAreNamed) {
  const std::string pair = ball({-200, 5}, {100, 0}, 1, 30) + ball({0, 0}, {}, 1, 30);
  EXPECT_THAT(refusal([&] { endOf(pair); }),
              AllOf(HasSubstr("too soft"), HasSubstr("--stiffness")));
  EXPECT_THAT(refusal([&] { endOf("dt = 3" + pair); }), HasSubstr("is safe"));
  EXPECT_THAT(
      refusal([&] {
        endOf("integrator = 'constant-force'\nstiffness = 1e4\ndt = 0.002\nduration = 1e4\n" +
              std::string(bigBox) + ball({0, 5}, {0, 1}));
      }),
      AllOf(HasSubstr("blew up"), HasSubstr("verlet")));
}

TEST(HardCases, ADampedPileSettlesWithoutSinking) {
  for (const double e : {0.0, 0.5}) {
    const Experiment pile = experimentOf(
        rigid(6) + fmt::format("restitution = {}\n", e) +
        "gravity = [0, -9.81]\nbox = { min = [0, 0], max = [6, 10] }\n"
        "[[crowd]]\ncount = 200\nradius = [0.15, 0.22]\nmass = [1, 4]\nvelocity = [-1, 1]");
    const std::vector<Motion> end = endOf(pile);
    const Invariants after = invariantsOf(pile.world, end);
    EXPECT_LT(deepestOverlap(pile.world, end), 1e-3 * 0.15);
    EXPECT_LT(after.kinetic, 1e-4 * after.gravitational);
  }
}

TEST(HardCases, ColumnsOfUnequalBallsDoNotSink) {
  for (int seed = 1; seed <= 24; ++seed) {
    const Experiment column = experimentOf(
        rigid(2) + fmt::format("restitution = {}\ngravity = [0, -9.81]\n"
                               "box = {{ min = [0, 0], max = [0.2000001, 4] }}\n[[crowd]]\n"
                               "seed = {}\ncount = {}\nradius = 0.1\nmass = [1, 10]",
                               0.4 * (seed % 3), seed, 2 + seed % 4));
    EXPECT_LT(deepestOverlap(column.world, endOf(column)), 1e-3 * 0.1) << seed;
  }
}

TEST(HardCases, InelasticCollapseAndAWedgedRowFinish) {
  std::string row = ball({-3, 0}, {1, 0});
  for (int i = 0; i < 9; ++i) row += ball({1.01 * i, 0});
  expectVelocities(rigid(50) + "restitution = 0\n" + row, std::vector<Vec2>(10, {0.1, 0}), 1e-6);

  const Experiment wedged = experimentOf(rigid(5) + "box = { min = [0, 0], max = [2, 9] }" +
                                         ball({0.5, 1}, {1, 0}) + ball({1.5, 1}));
  EXPECT_LT(deepestOverlap(wedged.world, endOf(wedged)), 1e-3);
}

TEST(HardCases, AHeavyBallDoesNotCrushALightOne) {
  for (const double mass : {1e2, 1e5, 1e6}) {
    const std::string balls = bigBox + ball({0, 0.5}) + ball({0, 3}, {0, -1}, mass);
    for (const char* gravity : {"", "gravity = [0, -9.81]\n"}) {
      const Experiment crush = experimentOf(rigid(3) + "restitution = 0.5\n" + gravity + balls);
      EXPECT_LT(deepestOverlap(crush.world, endOf(crush)), 5e-4) << mass << gravity;
    }
  }
}

TEST(HardCases, AHeavyElasticBallReboundsFromALightOneAgainstAWall) {
  for (const double mass : {3e6, 1e8, 1e10}) {
    const std::vector<Motion> end =
        endOf(rigid(3) + bigBox + ball({0, 0.5}) + ball({0, 3}, {0, -1}, mass));
    EXPECT_NEAR(end[1].velocity.y, 1, 1e-6) << mass;
  }
}

TEST(HardCases, ALightBallBetweenAHeavyOneAndAWallCountsPi) {
  const Experiment squeeze = experimentOf(rigid(20) + "box = { min = [0, 0], max = [1e3, 2] }" +
                                          ball({2, 1}) + ball({5, 1}, {-1, 0}, 1e6));
  int hits = 0;
  simulate(squeeze.world, {}, [&](const Hit&) { ++hits; })->motionsAt(20, ignoreTime);
  EXPECT_EQ(hits, 3141);  // Galperin, 2003.
}

}  // namespace
}  // namespace locus::test
