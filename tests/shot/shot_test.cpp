#include <array>
#include <cmath>
#include <numbers>
#include <utility>

#include <fmt/core.h>

#include "core/base/choice.hpp"
#include "core/math/random.hpp"
#include "core/math/round_number.hpp"
#include "core/scene/resolve/sweep_settings.hpp"
#include "core/shot/phase.hpp"
#include "core/shot/reference.hpp"
#include "core/shot/timeline.hpp"
#include "tests/support/given.hpp"

namespace locus::test {
namespace {

struct Reference {
  const char* flags;
  double striker, target, contactTime, maxOverlap;
};

// The elastic rows are the scattering integral at 30 digits; the damped rows are from an
// independent integration of the motion.
// clang-format off
constexpr auto references = std::to_array<Reference>({
  {"--offset 0.5", 89.47477343926, -0.5252265607356, 2.221434790423, 3.535395287511},
  {"--offset 1", 88.94951547196, -1.050484528037, 2.221414752152, 3.534979407801},
  {"--offset 5", 84.74253634623, -5.257463653768, 2.220771692829, 3.521651827256},
  {"--offset 10", 79.45316061136, -10.54683938864, 2.218738698551, 3.479756758629},
  {"--offset 25", 63.02638382031, -26.97361617969, 2.203357940569, 3.174993115226},
  {"--offset 30", 57.20300103905, -32.79699896095, 2.194304814574, 3.006102881469},
  {"--offset -30", -57.20300103905, 32.79699896095, 2.194304814574, 3.006102881469},
  {"--offset 50", 29.19318242503, -60.80681757497, 2.109315070604, 1.80871146391},
  {"--offset 59", 6.242203045135, -83.75779695486, 1.784913199212, 0.470507044106},
  {"--offset 59.99", 0.03166684369733, -89.9683331563, 0.4248982513145, 0.009770907362313},
  {"--offset 30 --stiffness 0.1", 50.17241990873, -39.82758009127, 6.674328285258, 9.037870240017},
  {"--offset 30 --stiffness 100", 59.73339695058, -30.26660304942, 0.2219006732013, 0.3056618271557},
  {"--offset 30 --stiffness 1000000.0", 59.99734820599, -30.00265179401, 0.002221417409925, 0.003061810091602},
  {"--offset 30 --speed 0.01", 59.99469612482, -30.00530387518, 2.221393344985, 0.006123515995272},
  {"--offset 30 --speed 20", 47.13136137906, -42.86863862094, 2.067470165949, 11.15974956868},
  {"--offset 30 --mass 2", 29.79970429386, -33.25588364004, 2.528237006619, 3.460399751199},
  {"--offset 30 --target-mass 2", 83.68852842607, -33.25588364004, 2.528237006619, 3.460399751199},
  {"--offset 30 --target-mass 1000", 111.8682643596, -34.03928135125, 3.083038153907, 4.213373182242},
  {"--offset 30 --target-radius 10", 35.35180024106, -54.64819975894, 2.100934973261, 2.155247235286},
  {"--offset 1 --contact hertz", 88.97002156633, -1.029978433665, 1.767658383974, 3.002441328637},
  {"--offset 30 --contact hertz", 57.7168982976, -32.2831017024, 1.807655155916, 2.642448901373},
  {"--offset 50 --contact hertz", 29.56961506734, -60.43038493266, 1.930697903719, 1.759864311934},
  {"--offset 5 --restitution 0.9", 56.10634538073, -5.230736918692, 2.222006316862, 3.340959298008},
  {"--offset 30 --restitution 0.9", 52.73449817123, -32.63967970266, 2.194249921657, 2.852766059482},
  {"--offset 5 --restitution 0.5", 14.52975647682, -5.099168075852, 2.279972132525, 2.490313277508},
  {"--offset 30 --restitution 0.5", 35.59235072209, -31.86232865268, 2.239088567265, 2.130097347286},
});
// clang-format on

TEST(Shot, MatchesTheReference) {
  for (const Reference& row : references) {
    SCOPED_TRACE(row.flags);
    const Shot shot = shotGiven(row.flags);
    // The table's own last digit is 1e-11 degrees, or 1e-10 above 100.
    EXPECT_NEAR(degrees(shot.strikerAngle()), row.striker, 2e-10);
    EXPECT_NEAR(degrees(shot.targetAngle()), row.target, 2e-10);
    EXPECT_NEAR(shot.contactTime.value_or(0) / row.contactTime, 1, 1e-10);
    EXPECT_NEAR(shot.maxOverlap.value_or(0) / row.maxOverlap, 1, 2e-8);
  }
}

TEST(Theory, MatchesTheReference) {
  for (const Reference& row : references) {
    const Sweep sweep = sweepGiven(row.flags);
    const theory::Prediction expected = referenceSolution(sweep.setup, sweep.offsets[0]).value();
    EXPECT_NEAR(expected.striker.degrees(), row.striker, 1e-10) << row.flags;
    EXPECT_NEAR(expected.target.degrees(), row.target, 1e-10) << row.flags;
  }
}

TEST(Shot, DampedContactsAgreeWithTheIndependentTheory) {
  for (const std::string& law : softLaws()) {
    for (const char* flags :
         {"--restitution 0.999", "--restitution 0.5 --mass 3", "--restitution 0.001",
          "--restitution 0.8 --stiffness 1e12", "--restitution 0.8 --stiffness 0.01"}) {
      const Sweep sweep = sweepGiven(
          fmt::format("--from 0.01 --to 59.9999 --count 12 --contact {} {}", law, flags));
      for (const Shot& shot : allShots(sweep.axis())) {
        const theory::Prediction expected = referenceSolution(sweep.setup, shot.offset).value();
        EXPECT_LT(degrees(directionError(shot, expected)), 1e-8)
            << law << flags << " at " << shot.offset;
        EXPECT_NEAR(shot.energyChange, expected.energyChange, 1e-10) << law << flags;
      }
    }
  }
}

TEST(Shot, TheClassicSweepPartsAtRightAngles) {
  const Sweep sweep = sweepGiven("");
  const std::vector<Shot> shots = allShots(sweep.axis());
  ASSERT_EQ(shots.size(), 201);
  for (std::size_t i = 0; i < shots.size(); ++i) {
    EXPECT_EQ(shots[i].offset, -50 + 0.5 * static_cast<double>(i));
    if (i != 100) {
      EXPECT_NEAR(degrees(shots[i].separation()), 90, 1.45e-10);  // The figure in the docs.
    }
  }
  EXPECT_EQ(shots[100].outcome, Outcome::HeadOn);
  EXPECT_FALSE(shots[100].separation() || shots[100].strikerAngle());
}

TEST(Shot, ConstantForceGainsTheKnownEnergy) {
  for (const auto& [offset, dt, separation, percent] :
       std::vector<std::array<double, 4>>{{0.5, 0.01, 121.372198, 1.1242},
                                          {5, 0.01, 93.475028, 1.1145},
                                          {30, 0.01, 90.502465, 0.8032},
                                          {50, 0.01, 90.187903, 0.2809},
                                          {30, 0.1, 95.251501, 8.8723},
                                          {30, 0.001, 90.049998, 0.0795}}) {
    const Shot shot =
        shotGiven(fmt::format("--integrator constant-force --offset {} --dt {}", offset, dt));
    EXPECT_NEAR(degrees(shot.separation()), separation, 5e-7);
    EXPECT_NEAR(100 * shot.energyChange, percent, 5e-5);
  }
}

TEST(Shot, RigidBallsFollowTheClosedForms) {
  const auto separation = [](const std::string& flags) {
    return degrees(shotGiven("--contact rigid --offset 30 " + flags).separation());
  };
  EXPECT_NEAR(separation("--restitution 0.9"), 85.050389, 5e-7);
  EXPECT_NEAR(separation("--mass 2"), 60, 1e-12);
  EXPECT_NEAR(separation("--mass 0.5"), 120, 1e-12);
}

TEST(Shot, AHeadOnHitReturnsItsRestitution) {
  for (const std::string& law : allLaws()) {
    for (const double e : {0.001, 0.1, std::exp(-2.0), 0.5, 0.9, 0.999999}) {
      for (const char* balls : {"", "--target-mass 9", "--mass 40 --speed 0.01"}) {
        const std::string flags =
            fmt::format("--offset 0 --contact {} --restitution {} {}", law, e, balls);
        const Shot shot = shotGiven(flags);
        EXPECT_NEAR((shot.targetVelocity.x - shot.strikerVelocity.x) / *given(flags).speed, e, 1e-9)
            << flags;
      }
    }
  }
}

TEST(Shot, GlassSpheresHaveTheirRealContact) {
  const Shot shot = shotGiven(
      "--contact hertz --offset 0 --radius 0.01 --target-radius 0.01 --mass 0.0117286126 "
      "--target-mass 0.0117286126 --stiffness 2.357022604e9 --speed 20");
  EXPECT_NEAR(shot.maxOverlap.value_or(0), 274.11e-6, 0.005e-6);
  EXPECT_NEAR(shot.contactTime.value_or(0), 40.339e-6, 0.0005e-6);
}

TEST(Shot, GrazesHoldTheRuleAndTouchingIsAMiss) {
  for (const std::string& law : allLaws()) {
    EXPECT_NEAR(degrees(shotGiven("--offset 59.999999 --contact " + law).separation()), 90, 1e-9);
    const Shot miss = shotGiven("--offset 60 --contact " + law);
    EXPECT_EQ(miss.outcome, Outcome::Miss);
    EXPECT_FALSE(miss.separation() || miss.targetAngle() || miss.contactTime);
  }
}

TEST(Shot, AgreesWithTheoryAndItsMirrorAtAnyScale) {
  Random random(1);
  const auto decades = [&](double low, double high) {
    return std::pow(10, random.between(low, high));
  };
  for (int trial = 0; trial < 300; ++trial) {
    for (const NormalLaw& law : allChoices(NormalLaw{})) {
      if (powerOf(law)) continue;
      locus::Setup setup{.striker = {decades(-20, 20), decades(-10, 10)}, .speed = decades(-8, 8)};
      setup.target = {setup.striker.mass * decades(-2, 2), setup.striker.radius * decades(-1, 1)};
      setup.distance = 3 * setup.reach();
      const double power = exponentOf(law).value_or(1) + 1;
      const double deepest =
          setup.reach() * (trial % 2 == 0 ? decades(-12, -1) : random.between(0.1, 0.99));
      setup.material = Material(
          law, power * setup.reducedMass() * square(setup.speed) / 2 / std::pow(deepest, power), 1);
      const double offset = setup.reach() * random.between(0.001, 0.9999);

      const Shot shot = ShotSimulator(setup).simulate(offset);
      EXPECT_LT(degrees(directionError(shot, referenceSolution(setup, offset).value())), 1e-7);
      EXPECT_EQ(degrees(ShotSimulator(setup).simulate(-offset).strikerAngle()),
                -degrees(shot.strikerAngle()));
    }
  }
}

TEST(Shot, StifferSpringsApproachRigidBalls) {
  for (const std::string& law : softLaws()) {
    double previous = 90;
    for (const char* stiffness : {"1", "1e3", "1e6", "1e15", "1e18"}) {
      const Shot shot =
          shotGiven(fmt::format("--offset 30 --contact {} --stiffness {}", law, stiffness));
      const double gap = abs(degrees(shot.targetAngle()) + 30);
      EXPECT_LT(gap, std::exchange(previous, gap));
    }
    EXPECT_LT(previous, 1e-5);
  }
}

TEST(Shot, EveryVectorWidthGivesTheSameBits) {
  for (const std::string& law : softLaws()) {
    for (const std::string_view integrator : choiceNames(Integrator{})) {
      for (const char* more : {"", "--restitution 0.6", "--friction 0.3",
                               "--friction 0.1 --spin 0.2 --restitution 0.8"}) {
        const Sweep sweep =
            sweepGiven(fmt::format("--contact {} --integrator {} {} --from -63 --to 61 --count 75",
                                   law, integrator, more));
        const std::vector<Shot> widest = allShots(sweep.axis());
        for (const Kernel kernel : availableKernels()) {
          std::vector<Shot> shots = widest;
          ShotSimulator(sweep.setup, kernel).simulate(shots);
          EXPECT_TRUE(shots == widest) << law << " " << integrator;
        }
        EXPECT_TRUE(ShotSimulator(sweep.setup).simulate(sweep.offsets[2]) == widest[2]);
      }
    }
  }
}

TEST(Flight, FollowsTheSpringThroughAHeadOnContact) {
  // The overlap is (v / w) sin(w t), with w^2 = k / mu = 2, from first touch at t = 28.
  const locus::Setup setup = sweepGiven("").setup;
  for (const double since : {0.1, 0.7, 1.11, 1.5, 2.2}) {
    const Snapshot moment = Trajectory(setup, 0).at(28 + since);
    const double overlap = 5 / std::numbers::sqrt2 * std::sin(std::numbers::sqrt2 * since);
    EXPECT_NEAR(60 - length(moment.striker.position - moment.target.position), overlap, 1e-10);
    EXPECT_NEAR(moment.force, overlap, 1e-10);
    EXPECT_NEAR(moment.storedEnergy, square(overlap) / 2, 1e-10);
  }
}

TEST(Flight, EndsAsTheShotDoesAndNeverPulls) {
  for (const std::string& law : allLaws()) {
    for (const std::string_view integrator : choiceNames(Integrator{})) {
      const std::string flags = fmt::format(
          "--offset 20 --restitution 0.5 --dot-interval 0.05 --contact {} --integrator {}", law,
          integrator);
      const Sweep sweep = sweepGiven(flags);
      const std::vector<Snapshot> dots = Trajectory(sweep.setup, 20).at(sweep.dots.times());
      ASSERT_EQ(dots.size(), 4001);
      EXPECT_TRUE(near(dots.back().target.velocity, shotGiven(flags).targetVelocity, 0));
      for (const Snapshot& dot : dots) {
        ASSERT_GE(dot.force, 0);
        ASSERT_TRUE(
            near(dot.striker.position + dot.target.position, {5 * dot.time - 200, 20}, 1e-10));
      }
    }
  }
}

TEST(Timeline, GivesTheContactAThirdOfThePlayingTime) {
  const Timeline timeline(sweepGiven("--stiffness 1e6"), 0);
  const double lasts = std::numbers::pi * std::sqrt(0.5e-6);
  EXPECT_NEAR(timeline.progressAt(28 + lasts) - timeline.progressAt(28), 1.0 / 3, 1e-6);
  EXPECT_EQ(timeline.timeAt(0), 0);
  EXPECT_EQ(timeline.timeAt(1), 200);
}

TEST(Trajectory, IsAFlightAContactAndAFlight) {
  const Trajectory hit(sweepGiven("").setup, 0);
  ASSERT_EQ(hit.phases().size(), 3);
  EXPECT_EQ(hit.phases()[1].kind, PhaseKind::Contact);
  EXPECT_EQ(hit.phases()[0].ends, 28);
  EXPECT_NEAR(hit.phases()[1].ends, 28 + std::numbers::pi / std::numbers::sqrt2, 1e-10);
  EXPECT_EQ(Trajectory(sweepGiven("").setup, 61).phases().size(), 1);
}

TEST(Sweep, RunsAlongAnyNumericSetting) {
  std::vector<Shot> shots;
  runSweep(sweepGiven("--contact rigid --offset 30 --vary mass --from 0.5 --to 2 --count 4").axis(),
           {2}, noProgress, [&](std::span<const Shot> some) {
             shots.insert(shots.end(), some.begin(), some.end());
           });
  ASSERT_EQ(shots.size(), 4);
  EXPECT_NEAR(degrees(shots[0].separation()), 120, 1e-12);
  EXPECT_NEAR(degrees(shots[1].separation()), 90, 1e-12);
  EXPECT_NEAR(degrees(shots[3].separation()), 60, 1e-12);
}

TEST(Shot, IsHeadOnUnderATenThousandthOfTheReach) {
  EXPECT_EQ(shotGiven("--offset 0.00599").outcome, Outcome::HeadOn);
  EXPECT_EQ(shotGiven("--offset 0.00601").outcome, Outcome::Scattered);
}

TEST(Shot, AnOverdampedContactGetsShorterSteps) {
  // For a large damping ratio z the restitution is about 1 / (4 z^2), and the dashpot acts in 1 /
  // (2 z) of the time.
  EXPECT_NEAR(sweepGiven("--restitution 0.001").setup.step() / sweepGiven("").setup.step(),
              std::sqrt(0.001), 3e-4);
}

TEST(Sweep, ItsSummaryHoldsTheExtremes) {
  const Sweep sweep = sweepGiven("--contact rigid --restitution 0.9 --from 10 --to 30");
  const SweepSummary summary = summarise({sweep.setup, sweep.offsets}, {}, noProgress);
  EXPECT_NEAR(degrees(summary.maxSeparation), 85.050389, 5e-7);
  EXPECT_NEAR(std::tan(summary.minSeparation.value().radians()), 20 / std::sqrt(35.0), 1e-12);
}

TEST(RoundNumbers, AreTheirOwnRounding) {
  for (const double number : {0.02, 1.0, 500.0}) {
    EXPECT_EQ(roundUp(number), number);
    EXPECT_EQ(roundDown(number), number);
  }
}

}  // namespace
}  // namespace locus::test
