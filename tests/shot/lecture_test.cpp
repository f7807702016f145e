#include "core/scene/settings/setting_lists.hpp"
#include "core/shot/verification.hpp"
#include "tests/support/given.hpp"
#include "tests/support/scenes.hpp"

namespace locus::test {

namespace {

TEST(MovingTarget, GivesTheRestingResultTurnedAndBoosted) {
  // The relative velocity is (5, 0) - (1, -3) = (4, 3), of length 5. A rigid half-ball hit on a
  // resting ball leaves them with (1.25, 2.165) and (3.75, -2.165).
  const Shot shot =
      shotGiven(fmt::format("--contact rigid --offset 30 --target-speed {} --target-heading {}",
                            std::sqrt(10), heading({1, -3}).degrees()));
  const double across = 1.25 * std::numbers::sqrt3;
  EXPECT_TRUE(
      near(shot.strikerVelocity, Vec2{1, -3} + turned(Vec2{1.25, across}, {0.8, 0.6}), 1e-12));
  EXPECT_TRUE(
      near(shot.targetVelocity, Vec2{1, -3} + turned(Vec2{3.75, -across}, {0.8, 0.6}), 1e-12));
}

TEST(MovingTarget, IsAtTheOriginAtFirstTouch) {
  const Trajectory path(sweepGiven("--target-speed 3 --target-heading 110").setup, -20);
  const Snapshot touch = path.at(path.contact().value()[0]);
  EXPECT_TRUE(near(touch.target.position, {}, 1e-12));
  EXPECT_NEAR(length(touch.striker.position), 60, 1e-12);
}

TEST(MovingTarget, BreaksTheRuleUnlessItMovesAtRightAngles) {
  for (const std::string& law : allLaws()) {
    const std::string flags = "--count 9 --target-speed 2 --contact " + law;
    EXPECT_THAT(verified(flags + " --target-heading 90").causes, IsEmpty()) << law;
    EXPECT_THAT(verified(flags + " --target-heading 150").causes,
                ElementsAre(MissCause::MovingTarget))
        << law;
    EXPECT_THAT(
        verified(flags + " --target-heading 40 --friction 0.3 --spin 0.1 --restitution 0.7").causes,
        ElementsAre(MissCause::Restitution, MissCause::Friction, MissCause::MovingTarget))
        << law;
  }
}

TEST(StickyBalls, TurnTogetherAndLoseTheEnergyOfTheory) {
  const Shot shot = shotGiven("--contact sticky --offset 30");
  EXPECT_EQ(shot.outcome, Outcome::Stuck);
  EXPECT_FALSE(shot.separation());
  EXPECT_TRUE(near(shot.spinAfter, {-1.0 / 36, -1.0 / 36}, 1e-15));
  EXPECT_NEAR(shot.energyChange, -5.0 / 12, 1e-15);
  const locus::Setup setup = sweepGiven("--contact sticky").setup;
  const Snapshot late = Trajectory(setup, 30).at(150);
  EXPECT_NEAR(length(late.striker.position - late.target.position), 60, 1e-12);
  EXPECT_TRUE(near(centreOfMass(setup, late).position, {-100 + 2.5 * 150, 15}, 1e-12));
  EXPECT_THAT(
      verified(
          "--contact sticky --mass 3 --radius 10 --spin 0.4 --target-speed 1 --target-heading 50")
          .causes,
      ElementsAre(MissCause::Restitution));
}

TEST(AutoStiffness, KeepsAHeadOnOverlapToOnePercentInAnyUnits) {
  for (const std::string& law : softLaws()) {
    const std::string flags =
        "--offset 0 --radius 0.03 --target-radius 0.02 --mass 0.17 --speed 2 --contact " + law;
    EXPECT_THAT(refusal([&] { shotGiven(flags); }), HasSubstr("--stiffness auto"));
    EXPECT_NEAR(shotGiven(flags + " --stiffness auto").maxOverlap.value(), 0.0005, 1e-10);
  }
}

TEST(Variation, RunsAlongAnyNumberWithItsUsualRange) {
  for (const SettingSpec* spec : variableSpecs()) {
    if (spec->name == "cut") continue;  // It is for a table.
    const bool ofRigid = spec->name == "tangential-restitution" || spec->name == "cloth" ||
                         spec->name == "roll" || spec->name == "rolling-resistance" ||
                         spec->name == "table-friction" || spec->name == "light-speed";
    const std::string flags =
        fmt::format("--count 5 --vary {}{}{}{}", spec->name,
                    ofRigid                    ? " --contact rigid"
                    : spec->name == "strength" ? " --contact dipole"
                                               : "",
                    spec->name.starts_with("roll") ? " --cloth 0.2" : "",
                    spec->name == "target-heading" ? " --target-speed 1" : "");
    EXPECT_THAT(verified(flags).causes, Not(testing::Contains(MissCause::NumericalError))) << flags;
  }
  // A target as fast as the striker is never reached.
  EXPECT_EQ(
      allShots(sweepGiven("--vary target-speed --from 0 --to 10 --count 3").axis())[1].outcome,
      Outcome::Miss);
}

TEST(StudentIntegrators, EulerGainsTheEnergyThatItsStepPredicts) {
  // Each step multiplies a spring's energy by 1 + (w dt)^2, for pi / (w dt) steps. Half of the
  // energy is that of the relative motion.
  const double turn = std::numbers::sqrt2 * 0.001;
  EXPECT_NEAR(shotGiven("--integrator euler --dt 0.001 --offset 0").energyChange,
              std::expm1(std::numbers::pi * turn) / 2, 5e-6);
}

TEST(StudentIntegrators, WorkForShotsWithFrictionAndForScenes) {
  for (const std::string name : {"euler", "symplectic-euler", "rk4"}) {
    const double allowed = name == "euler" ? 0.2 : 0.01;
    const Verification result =
        verified("--offset 30 --friction 0.3 --dt 0.0005 --integrator " + name);
    EXPECT_LT(result.directionError.value().size, allowed) << name;
    const Experiment scene = experimentOf(
        fmt::format("integrator = \"{}\"\nstiffness = 1e4\ndt = 1e-5\n[[ball]]\nposition = [0, "
                    "0]\nvelocity = [1, 0]\nradius = 0.5\n"
                    "[[ball]]\nposition = [1.1, 0]\nradius = 0.5\n",
                    name));
    EXPECT_TRUE(near(simulate(scene.world, {})->motionsAt(0.2, [](double) {})[1].velocity, {1, 0},
                     allowed / 100))
        << name;
  }
}

TEST(UnstableRuns, AreRefusedUnlessAllowedAndThenStayFinite) {
  for (const std::string flags :
       {"--speed 100", "--speed 6000 --integrator euler --dt 0.01", "--integrator rk4 --dt 3",
        "--integrator euler --dt 5 --friction 0.3"}) {
    EXPECT_NE(refusal([&] { sweepGiven(flags); }), "");
    for (const Shot& shot : allShots(sweepGiven(flags + " --allow-unstable").axis()))
      ASSERT_TRUE(isFinite(shot.strikerVelocity) &&
                  std::isfinite(shot.energyChange + shot.contactTime.value_or(0)))
          << flags;
  }
  // It passes through, and goes on almost as fast.
  EXPECT_NEAR(shotGiven("--speed 100 --offset 0 --allow-unstable").strikerVelocity.x, 100, 1);
}

}  // namespace

}  // namespace locus::test
