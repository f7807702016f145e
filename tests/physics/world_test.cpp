#include <atomic>
#include <set>

#include "core/math/random.hpp"
#include "core/physics/world/invariants.hpp"
#include "core/physics/world/neighbours.hpp"
#include "core/picture/draw/viewport.hpp"
#include "tests/support/given.hpp"
#include "tests/support/scenes.hpp"

namespace locus::test {
namespace {

std::string crowd(const std::string& law, int seed, int count, double side,
                  const std::string& more = "") {
  return fmt::format(
      "contact = '{}'\nstiffness = 20000\nduration = 2\n{}\n[[crowd]]\ncount = {}\nseed = {}\n"
      "radius = [0.2, 0.6]\nmass = [1, 4]\nvelocity = [-2, 2]\nregion = {{ min = [0, 0], max = "
      "[{}, {}] }}\n",
      law, more, count, seed, side, side);
}

TEST(Neighbours, FindTheSamePairsAsTryingThemAll) {
  Random random(2);
  for (int trial = 0; trial < 60; ++trial) {
    const double spread = random.between(0, 3);  // Decades of radius.
    std::vector<Disc> discs(200);
    for (std::uint32_t i = 0; i < discs.size(); ++i) {
      const double far = i % 10 == 0 && trial % 2 == 0 ? 1e12 : 0;
      discs[i] = {{far + random.between(-30, 30), random.between(-30, 30) - far},
                  2 * std::pow(10, spread * random.between(-0.7, 0.3)),
                  i};
    }
    std::multiset<Pair> expected;
    for (const Disc& a : discs) {
      for (const Disc& b : discs) {
        if (a.id < b.id && length(a.centre - b.centre) < a.radius + b.radius)
          expected.insert({a.id, b.id});
      }
    }
    const Neighbours neighbours(discs);
    std::vector<Pair> pairs;
    ASSERT_TRUE(neighbours.findPairs(0, 77, pairs, 1'000'000) &&
                neighbours.findPairs(77, 200, pairs, 1'000'000));
    std::multiset<Pair> found;
    for (const Pair pair : pairs) {
      const auto [a, b] =
          std::minmax(neighbours.discs()[pair.first].id, neighbours.discs()[pair.second].id);
      found.insert({a, b});
    }
    EXPECT_TRUE(found == expected) << trial;
  }
}

TEST(World, KeepsMomentumAndElasticEnergyAndNeverGainsWhenDamped) {
  for (const std::string& law : allLaws()) {
    for (int seed = 1; seed <= 5; ++seed) {
      for (const bool elastic : {true, false}) {
        const Experiment run =
            experimentOf(crowd(law, seed, 30, 7, elastic ? "" : "restitution = 0.6"));
        const Invariants start = invariantsOf(run.world, startingMotions(run.world));
        const Invariants end = invariantsOf(run.world, endOf(run));
        EXPECT_TRUE(near(end.momentum, start.momentum, 1e-12 * start.momentumScale));
        const double ratio = end.energy() / start.energy();
        EXPECT_TRUE(elastic ? abs(ratio - 1) < (law == "rigid" ? 1e-12 : 1e-3) : ratio < 0.95)
            << law << " " << ratio;
      }
    }
  }
}

TEST(World, KeepsEnergyUnderGravityAmongWallsAndFixedBalls) {
  for (const std::string& law : allLaws()) {
    const Experiment run = experimentOf(
        crowd(law, 1, 40, 10, "gravity = [1, -9.81]\nbox = { min = [0, 0], max = [10, 10] }") +
        ball({5, 3}, {}, 1, 1.5) + "fixed = true");
    const std::vector<Motion> end = endOf(run);
    EXPECT_NEAR(invariantsOf(run.world, end).energy() /
                    invariantsOf(run.world, startingMotions(run.world)).energy(),
                1, law == "rigid" ? 1e-9 : 1e-3);
    EXPECT_TRUE(end.back() == (Motion{{5, 3}, {}}));
    if (law == "rigid") {
      EXPECT_LT(deepestOverlap(run.world, end), 1e-9);
    }
  }
}

TEST(World, AMirrorMirrorsItAndASharedVelocityChangesNothing) {
  const Vec2 shared{0.75, -0.5};
  for (const std::string& law : allLaws()) {
    for (int seed = 1; seed <= 5; ++seed) {
      const Experiment run = experimentOf(crowd(law, seed, 12, 5, "restitution = 0.8"));
      Experiment mirrored = run;
      for (Ball& one : mirrored.world.balls) {
        one.start = {Viewport::flip(one.start.position),
                     Viewport::flip(one.start.velocity) + shared};
      }
      const std::vector<Motion> end = endOf(run);
      const std::vector<Motion> image = endOf(mirrored);
      for (std::size_t i = 0; i < end.size(); ++i) {
        EXPECT_TRUE(near(Viewport::flip(image[i].velocity - shared), end[i].velocity, 1e-7)) << law;
      }
    }
  }
}

TEST(World, TwoBallsAgreeWithTheSameShot) {
  for (const std::string& law : allLaws()) {
    for (const char* integrator : {"verlet", "constant-force"}) {
      const Shot shot = shotGiven(fmt::format(
          "--offset 23 --target-mass 3 --restitution 0.8 --dt 0.01 --contact {} --integrator {}",
          law, integrator));
      const std::vector<Motion> end = endOf(
          fmt::format(
              "duration = 50\nrestitution = 0.8\ndt = 0.01\ncontact = '{}'\nintegrator = '{}'", law,
              integrator) +
          ball({-200, 23}, {5, 0}, 1, 30) + ball({0, 0}, {}, 3, 30));
      EXPECT_TRUE(near(end[0].velocity, shot.strikerVelocity, 1e-10)) << law << integrator;
      EXPECT_TRUE(near(end[1].velocity, shot.targetVelocity, 1e-10));
    }
  }
}

TEST(World, NeitherThreadsNorWatchingChangeABit) {
  for (const std::string& law : allLaws()) {
    Experiment run = experimentOf(crowd(law, 1, 6500, 110,
                                        "restitution = 0.9\ndt = 0.0005\ngravity = [0, -1]\n"
                                        "box = { min = [0, 0], max = [110, 110] }"));
    run.dots.duration = 0.3;
    const std::vector<Motion> alone = endOf(run);
    EXPECT_TRUE(endOf(run, {2}) == alone && endOf(run, {3}) == alone) << law;
    const auto watched = simulate(run.world, {}, [](const Hit&) {});
    for (const double time : {0.01234, 0.1, 0.1777}) watched->motionsAt(time, ignoreTime);
    EXPECT_TRUE(watched->motionsAt(0.3, ignoreTime) == alone) << law;
  }
}

TEST(Passes, FindTheirNeighboursOnePassBehindOrLevel) {
  constexpr std::size_t passes = 7;
  constexpr std::size_t count = 131;
  for (const int threads : {1, 2, 3}) {
    for (const std::size_t span : {1U, 2U, 50U}) {
      std::vector<std::atomic<std::size_t>> done(count);
      parallelPasses(passes, count, span, {threads}, [&](std::size_t pass, std::size_t index) {
        for (std::size_t i = index - std::min(index, span); i < std::min(count, index + span + 1);
             ++i) {
          EXPECT_LE(done[i] - pass, 1) << threads << " threads, span " << span;
        }
        EXPECT_EQ(done[index]++, pass);
      });
      for (const auto& each : done) EXPECT_EQ(each, passes);
    }
  }
}

TEST(World, RoundsOfStepsEndOnTheSameBitsAsSingleSteps) {
  // These leap from rest, which spoils the first round.
  const std::string inside = ball({100, -1}) + ball({100.4, -1});
  for (const std::string scheme :
       {"", "restitution = 0.7\nintegrator = 'constant-force'", "friction = 0.3"}) {
    for (const std::string& more : {std::string(), inside}) {
      Experiment run = experimentOf(crowd("spring", 1, 20000, 200, "dt = 0.001\n" + scheme) + more);
      run.dots.duration = 0.1;
      // Logging the hits takes the steps singly.
      const auto singly = simulate(run.world, {}, [](const Hit&) {})->motionsAt(0.1, ignoreTime);
      EXPECT_TRUE(endOf(run) == singly && endOf(run, {2}) == singly) << scheme << more;
    }
  }
}

TEST(World, ALargeSoftCrowdKeepsItsInvariantsAcrossBlocks) {
  const Experiment run =
      experimentOf(crowd("spring", 1, 2500, 65) + ball({32, 130}, {0, -8}, 500, 60));
  const Invariants start = invariantsOf(run.world, startingMotions(run.world));
  const Invariants end = invariantsOf(run.world, endOf(run, {2}));
  EXPECT_TRUE(near(end.momentum, start.momentum, 1e-12 * start.momentumScale));
  EXPECT_NEAR(end.energy() / start.energy(), 1, 1e-4);
}

TEST(World, TheDefaultStepAllowsForTheSpeedOfAFallAndHitsAreTimedByIt) {
  const Experiment drop = experimentOf(
      "contact = 'hertz'\nstiffness = 1e6\nduration = 3\ngravity = [0, -2]\nbox = { min = [0, 0], "
      "max = [1, 5] }" +
      ball({0.5, 4.5}));
  std::vector<Hit> hits;
  simulate(drop.world, {}, [&](const Hit& hit) { hits.push_back(hit); })->motionsAt(3, ignoreTime);
  ASSERT_EQ(hits.size(), 1);
  EXPECT_NEAR(hits[0].time, 2, 2e-4);
  EXPECT_NEAR(hits[0].after.value()[0].y, 4, 4e-3);
}

}  // namespace
}  // namespace locus::test
