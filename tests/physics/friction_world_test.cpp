// Spin, friction and wall segments among many balls, for every contact law.

#include "core/physics/world/invariants.hpp"
#include "core/scene/resolve/experiment.hpp"
#include "tests/support/given.hpp"
#include "tests/support/scenes.hpp"

namespace locus::test {

namespace {

constexpr double g = 9.81;

std::string header(const std::string& law, double duration, double friction,
                   const std::string& more = "restitution = 0.3") {
  return fmt::format("contact = '{}'\nstiffness = {}\nduration = {}\nfriction = {}\n{}\n", law,
                     law == "hertz" ? 1e8 : 1e6, duration, friction, more);
}

constexpr const char* onFloor = "gravity = [0, -9.81]\nbox = { min = [-50, 0], max = [50, 10] }\n";

std::string wall(Vec2 from, Vec2 to) {
  return fmt::format("\n[[wall]]\nfrom = [{}, {}]\nto = [{}, {}]\n", from.x, from.y, to.x, to.y);
}

TEST(FrictionWorld, ASlidingBallEndsRolling) {
  for (const std::string& law : allLaws()) {
    for (const double inertia : {0.4, 0.5, 1.0}) {
      const Motion end = endOf(header(law, 2, 0) + onFloor + ball({0, 0.5}, {3, 0}) +
                               fmt::format("friction = 0.3\ninertia = {}", inertia))[0];
      // A tangential spring has no dashpot, so a soft ball keeps a small tremble.
      const double tolerance = law == "rigid" ? 1e-9 : 5e-3;
      EXPECT_NEAR(end.velocity.x, 3 / (1 + inertia), tolerance) << law;
      EXPECT_NEAR(end.spin * 0.5, -3 / (1 + inertia), 2 * tolerance) << law;
    }
  }
}

TEST(FrictionWorld, ADiscRollsOrSlidesDownASlopeAsItsFrictionAllows) {
  const Vec2 down = Angle::fromDegrees(-30).direction();
  for (const std::string& law : allLaws()) {
    // The least friction for rolling is tan(30) / 3 = 0.192.
    for (const auto& [friction, acceleration] :
         {std::pair{0.2, g / 3}, {0.18, g * (0.5 - 0.18 * down.x)}}) {
      const std::string slope = wall(-down, down * 2) + wall(down * 2, down * 40);
      const Motion end = endOf(header(law, 2, friction) + "gravity = [0, -9.81]" +
                               ball(perpendicular(down) * 0.5) + slope)[0];
      EXPECT_NEAR(dot(end.velocity, down), 2 * acceleration, law == "rigid" ? 1e-6 : 1e-2)
          << law << friction;
    }
  }
}

TEST(FrictionWorld, APyramidStandsAtThreeTenthsAndFallsJustUnderAQuarter) {
  const std::string pyramid =
      onFloor + ball({-0.5, 0.5}) + ball({0.5, 0.5}) + ball({0, 0.5 + std::numbers::sqrt3 / 2});
  for (const std::string& law : allLaws()) {
    EXPECT_NEAR(endOf(header(law, 6, 0.30) + pyramid)[2].position.y, 1.366, 1e-3) << law;
    EXPECT_NEAR(endOf(header(law, 6, 0.24) + pyramid)[2].position.y, 0.5, 1e-3) << law;
  }
}

TEST(FrictionWorld, TwoBallsAgreeWithTheSameShotWhateverVelocityTheyShare) {
  for (const std::string& law : allLaws()) {
    const double reversal = law == "rigid" ? 0.4 : 0;
    const Shot shot =
        shotGiven(fmt::format("--offset 23 --target-mass 3 --target-radius 20 --restitution 0.8 "
                              "--friction 0.4 --spin 0.05 --contact {} --tangential-restitution {}",
                              law, reversal));
    for (const Vec2 shared : {Vec2{}, Vec2{-2, 7}}) {
      // Each takes the lesser of the two balls' values.
      const std::vector<Motion> end = endOf(
          fmt::format("duration = 50\ndt = 0.0005\ncontact = '{}'\ntangential_restitution = {}",
                      law, reversal) +
          ball({-200, 23}, Vec2{5, 0} + shared, 1, 30) +
          "spin = 0.05\nfriction = 0.4\nrestitution = 0.9" + ball({0, 0}, shared, 3, 20) +
          "friction = 2\nrestitution = 0.8");
      const double tolerance = law == "rigid" ? 1e-12 : 2e-3;
      EXPECT_TRUE(near(end[0].velocity - shared, shot.strikerVelocity, tolerance)) << law;
      EXPECT_TRUE(near({30 * end[0].spin, 20 * end[1].spin},
                       {30 * shot.spinAfter.x, 20 * shot.spinAfter.y}, tolerance))
          << law;
    }
  }
}

TEST(FrictionWorld, ACrowdKeepsBothMomentaAndNeverGainsEnergy) {
  for (const std::string& law : allLaws()) {
    for (int seed = 1; seed <= 4; ++seed) {
      const Experiment run = experimentOf(
          header(law, 1, 0.2 * seed, law == "rigid" ? "tangential_restitution = 0.7" : "") +
          fmt::format(
              "[[crowd]]\ncount = 30\nseed = {}\nradius = [0.2, 0.6]\nmass = [1, 4]\nvelocity = "
              "[-2, 2]\nspin = [-5, 5]\nregion = {{ min = [0, 0], max = [7, 7] }}",
              seed));
      const auto angularMomentum = [&](const std::vector<Motion>& motions) {
        double sum = 0;
        for (std::size_t i = 0; i < motions.size(); ++i)
          sum +=
              run.world.balls[i].mass * (cross(motions[i].position, motions[i].velocity) +
                                         square(run.world.balls[i].radius) * motions[i].spin / 2);
        return sum;
      };
      const Invariants start = invariantsOf(run.world, startingMotions(run.world));
      const auto simulation = simulate(run.world, {});
      for (const double time : {0.25, 0.5, 1.0}) {
        const std::vector<Motion> now = simulation->motionsAt(time, ignoreTime);
        EXPECT_TRUE(near(invariantsOf(run.world, now).momentum, start.momentum,
                         1e-12 * start.momentumScale));
        EXPECT_NEAR(angularMomentum(now), angularMomentum(startingMotions(run.world)), 1e-8) << law;
        EXPECT_LT(invariantsOf(run.world, now).energy(), start.energy()) << law;
      }
    }
  }
}

TEST(FrictionWorld, ThreadsAndWatchingChangeNoBit) {
  const Experiment run = experimentOf(
      "stiffness = 2e4\nfriction = 0.3\ndt = 0.0005\nduration = 0.2\nrestitution = 0.8\ngravity = "
      "[0, -1]\nbox = { min = [0, 0], max = [110, 110] }\n"
      "[[crowd]]\ncount = 6500\nradius = [0.4, 0.6]\nvelocity = [-4, 4]" +
      wall({10, 20}, {90, 70}));
  const std::vector<Motion> alone = endOf(run);
  EXPECT_TRUE(endOf(run, {2}) == alone && endOf(run, {3}) == alone);
  const auto watched = simulate(run.world, {}, [](const Hit&) {});
  watched->motionsAt(0.01234, ignoreTime);
  EXPECT_TRUE(watched->motionsAt(0.2, ignoreTime) == alone);
}

TEST(FrictionWorld, ASegmentIsSolidOnBothSidesAtItsEndsAndAtAJoint) {
  const std::string walls = wall({0, 0}, {2, 0}) + wall({2, 0}, {4, 0});
  for (const std::string& law : allLaws()) {
    for (const auto& [start, velocity, after] : std::vector<std::array<Vec2, 3>>{
             {{{1, 1}, {0.5, -1}, {0.5, 0.5}}},
             {{{1, -1}, {0, 1}, {0, -0.5}}},
             {{{2, 1}, {0, -1}, {0, 0.5}}},
             {{{-1, 0.25}, {1, 0}, {-0.125, 0.375 * std::numbers::sqrt3}}}}) {
      EXPECT_TRUE(near(
          endOf(header(law, 1, 0, "restitution = 0.5") + ball(start, velocity) + walls)[0].velocity,
          after, law == "rigid" ? 1e-12 : 5e-3))
          << law;
    }
  }
}

TEST(FrictionWorld, ARubberBallReversesItsSpin) {
  // With a tangential restitution of 1 the slip v + r w is reversed, and v - K r w is kept.
  const Motion end =
      endOf(header("rigid", 1, 9, "tangential_restitution = 1") +
            "box = { min = [-9, 0], max = [9, 9] }" + ball({0, 1}, {1, -1}) + "spin = 4")[0];
  EXPECT_NEAR(end.velocity.x, -1, 1e-12);
  EXPECT_NEAR(end.spin, -4, 1e-12);
}

TEST(FrictionWorld, APouredHeapKeepsASlopeAndComesToRest) {
  // One heap's slope varies by a third from seed to seed.
  constexpr int heaps = 12;
  double drop = 0;
  for (int seed = 1; seed <= heaps; ++seed) {
    // A column against the left wall, low enough not to splash.
    const Experiment run =
        experimentOf(header("rigid", 40, 0.8, "restitution = 0.1") +
                     "gravity = [0, -9.81]\nbox = { min = [0, 0], max = [8, 10] }\n"
                     "[[crowd]]\ncount = 80\nradius = [0.18, 0.22]\nregion = { min = [0, 0], max = "
                     "[3.2, 5.5] }\nseed = " +
                     std::to_string(seed));
    const std::vector<Motion> end = endOf(run);
    EXPECT_LT(invariantsOf(run.world, end).kinetic,
              1e-4 * invariantsOf(run.world, end).gravitational);
    EXPECT_LT(deepestOverlap(run.world, end), 1e-3 * 0.18);
    std::array<double, 4> tops{};
    for (const Motion& one : end) {
      double& top = tops.at(static_cast<std::size_t>(one.position.x / 2));
      top = greater(top, one.position.y);
    }
    drop += (tops.front() - tops.back()) / heaps;
  }
  // A level pile would differ by less than one diameter from end to end.
  EXPECT_GT(drop, 2 * 0.44);
}

}  // namespace

}  // namespace locus::test
