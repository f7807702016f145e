// A rigid ball's path depends only on what it meets.

#include <array>

#include "core/physics/world/checks.hpp"
#include "core/physics/world/invariants.hpp"
#include "tests/support/given.hpp"
#include "tests/support/scenes.hpp"

namespace locus::test {
namespace {

constexpr const char* floorAndGravity =
    "gravity = [0, -9.81]\nbox = { min = [-500, 0], max = [500, 10] }\n";

/// A heavy ball drives a light one into another heavy one.
std::string slowRow(double speed) {
  return ball({-0.5, 0.5}, {speed, 0}, 100) + ball({1, 0.5}) + ball({2, 0.5}, {}, 100);
}

TEST(Rigid, ASlowRowPartsTheSameOnAFloorOrBesideAFastBall) {
  const std::array expected{-4.506242e-3, 0.6899219, 0.997607};  // From the hits, one by one.
  for (const double speed : {1e-7, 0.01, 50.0}) {
    for (const std::string& scene : {slowRow(speed), floorAndGravity + slowRow(speed),
                                     slowRow(speed) + ball({0, 1000}, {0, 1000})}) {
      const std::vector<Motion> end = endOf(rigid(1 / speed) + scene);
      for (std::size_t i = 0; i < expected.size(); ++i)
        EXPECT_NEAR(end[i].velocity.x / speed, expected.at(i), 5e-7) << scene;
    }
  }
}

TEST(Rigid, AFloorChangesNothingAlongItselfAtAnyRestitutionOrTilt) {
  for (const double restitution : {1.0, 0.99, 0.8, 0.3, 0.0}) {
    for (const double tilt : {0.0, 1e-4}) {
      const std::string start = rigid(100, restitution);
      const std::vector<Motion> free =
          endOf(start + fmt::format("gravity = [{}, 0]", tilt) + slowRow(0.01));
      const std::vector<Motion> held = endOf(
          start +
          fmt::format("gravity = [{}, -9.81]\nbox = {{ min = [-500, 0], max = [500, 10] }}", tilt) +
          slowRow(0.01));
      for (std::size_t i = 0; i < free.size(); ++i) {
        EXPECT_TRUE(near(held[i].velocity, free[i].velocity, 1e-10)) << restitution << " " << tilt;
        EXPECT_TRUE(near(held[i].position, free[i].position, 1e-8)) << restitution << " " << tilt;
      }
    }
  }
}

TEST(Rigid, BallsFarAwayDoNotChangeABitOfAChaoticCrowd) {
  const std::string bystanders =
      ball({1e4, 0.001}, {30, 0}, 1e-3, 0.001) + ball({2e4, 50}, {-100, 40}, 1e6, 20);
  for (const double restitution : {1.0, 0.5}) {
    const std::string scene = rigid(8, restitution) +
                              "gravity = [-1, -9.81]\nbox = { min = [0, 0], max = [1e5, 1e3] }\n"
                              "[[crowd]]\ncount = 25\nradius = [0.3, 0.5]\nvelocity = [-2, "
                              "2]\nregion = { min = [0, 0], max = [6, 8] }";
    std::vector<Motion> watched = endOf(scene + bystanders);
    watched.resize(25);
    EXPECT_TRUE(watched == endOf(scene)) << restitution;
  }
}

TEST(Rigid, ElasticBallsWithRoomKeepTheirEnergy) {
  for (const std::string& scene :
       {rigid(0.01) + "box = { min = [0, 0], max = [1.000001, 9] }" + ball({0.5000005, 1}, {1, 0}),
        rigid(3) + floorAndGravity + ball({0, 0.500001}),
        rigid(300) + floorAndGravity + ball({0, 0.5}, {0.02, 0}) + ball({2, 0.3}, {}, 1, 0.3),
        rigid(3) + floorAndGravity + ball({0, 0.5}) + ball({0, 1.5}) + ball({-2, 0.5}, {1, 0})}) {
    const Experiment run = experimentOf(scene);
    const EnergyDrift drift = energyDrift(invariantsOf(run.world, startingMotions(run.world)),
                                          invariantsOf(run.world, endOf(run)), {});
    EXPECT_LT(abs(drift.relative()), 1e-4) << scene;
  }
}

TEST(Rigid, ALightBallTurnsBackOneATrillionTimesAsHeavy) {
  const Experiment run = experimentOf(rigid(100) + "box = { min = [0, -5], max = [1000, 5] }" +
                                      ball({0.5001, 0}) + ball({1.6, 0}, {-1, 0}, 1e12));
  int hits = 0;
  const std::vector<Motion> end =
      simulate(run.world, {}, [&](const Hit&) { ++hits; })->motionsAt(100, ignoreTime);
  EXPECT_EQ(hits, 3'141'592);  // Galperin, 2003.
  EXPECT_NEAR(end[1].velocity.x, 1, 1e-9);
}

TEST(Rigid, ABallSlidesOffASphereAtTwoThirdsOfItsHeight) {
  const std::string scene = rigid(5) + "gravity = [0, -9.81]" +
                            ball({1.5e-3, sqrt(2.25 - 2.25e-6)}) + ball({}, {}, 1, 1) +
                            "fixed = true";
  // It leaves at a height of 1, with a speed of sqrt(g), of which two thirds is sideways.
  EXPECT_NEAR(endOf(scene)[0].velocity.x, 2 * sqrt(9.81) / 3, 1e-4);
}

TEST(Rigid, AHeavyBallRestsOnALightOneAtAnyRatioOfMasses) {
  for (const double mass : {1e3, 1e7, 1e10}) {
    for (const std::string friction : {"", "friction = 0.4\n"}) {
      const std::vector<Motion> end = endOf(rigid(5, 0.5) + friction + floorAndGravity +
                                            ball({3, 0.5}) + ball({3, 2}, {}, mass));
      EXPECT_NEAR(end[0].position.y, 0.5, 1e-6) << mass;
      EXPECT_NEAR(end[1].position.y, 1.5, 1e-6) << mass;
      EXPECT_EQ(end[1].velocity, Vec2{}) << mass;
    }
  }
}

TEST(Rigid, PilesWhoseRowsAlmostWedgeFinishAndSettle) {
  // A whole number of balls fits across each box.
  for (const auto& [seed, count, width, mass] :
       {std::tuple{8, 15, 4, "[0.01, 100]"}, {28, 6, 3, "[1, 4]"}, {48, 12, 4, "1"}}) {
    const Experiment pile = experimentOf(
        rigid(8, 0.8) +
        fmt::format(
            "gravity = [0, -9.81]\nbox = {{ min = [0, 0], max = [{}, 24] }}\n[[crowd]]\ncount = "
            "{}\nseed = {}\nradius = 0.5\nmass = {}\nvelocity = [-1, 1]\n",
            width, count, seed, mass));
    const std::vector<Motion> end = endOf(pile);
    EXPECT_LT(deepestOverlap(pile.world, end), 1e-3) << seed;
    for (const Motion& ball : end) EXPECT_LT(ball.position.y, 0.5 + count / (width - 1.0)) << seed;
  }
}

TEST(Rigid, ABallThatLandsOnASleepingPileWakesIt) {
  // The last ball falls for 14 s, and is heavy enough to scatter the rest. With this seed, no
  // ball is left free to roll along the floor.
  const Experiment run =
      experimentOf(rigid(20, 0.3) +
                   "friction = 0.3\ngravity = [0, -9.81]\nbox = { min = [0, 0], max = [8, 1000] "
                   "}\n[[crowd]]\nseed = 2\ncount = 30\nradius = [0.4, 0.5]\nregion = { min = [0, "
                   "0], max = [8, 10] }\n" +
                   ball({4, 965}, {}, 20));
  const auto simulation = simulate(run.world, {});
  const auto moving = [&](double time) {
    return std::ranges::count_if(simulation->motionsAt(time, ignoreTime),
                                 [](const Motion& ball) { return ball.velocity != Vec2{}; });
  };
  EXPECT_EQ(moving(13.9), 1);
  EXPECT_GT(moving(14.1), 15);
  EXPECT_LT(deepestOverlap(run.world, simulation->motionsAt(20, ignoreTime)), 0.01);
}

TEST(Rigid, AStackSleepsAndWakesWhenItsSupportIsKnockedAway) {
  const std::string stack = floorAndGravity + ball({0, 0.5}) + ball({0, 1.5});
  EXPECT_TRUE(endOf(rigid(1e4, 0.5) + stack)[1] == (Motion{{0, 1.5}, {}}));
  EXPECT_NEAR(endOf(rigid(30, 0.5) + stack + ball({-100, 0.5}, {5, 0}))[1].position.y, 0.5, 1e-6);
}

}  // namespace
}  // namespace locus::test
