#include "core/math/random.hpp"
#include "core/scene/settings/setting_text.hpp"
#include "core/shot/reference.hpp"
#include "core/shot/verification.hpp"
#include "tests/support/given.hpp"
#include "tests/support/workspace.hpp"

namespace locus::test {

namespace {

struct FrictionReference {
  const char* flags;
  std::array<double, 4> results;
};

// Both directions and both spins, each found by two unrelated methods that agree to 7e-5 degrees
// for springs.
// clang-format off
constexpr auto withFriction = std::to_array<FrictionReference>({
    {"--contact rigid --offset 30 --friction 0.05",
     {60, -27.13759477, -0.01443375673, -0.01443375673}},
    {"--contact rigid --offset 30 --friction 0.2",
     {60, -24.50363346, -0.02777777778, -0.02777777778}},
    {"--contact rigid --offset 55 --friction 0.2",
     {23.55646431, -55.13360322, -0.02664350846, -0.02664350846}},
    {"--contact rigid --offset -30 --friction 1 --tangential-restitution 1",
     {-60, 19.10660535, 0.05555555556, 0.05555555556}},
    {"--contact rigid --offset 10 --friction 0.2 --spin 0.2",
     {-99.59406823, 1.715864247, 0.1342657802, -0.06573421981}},
    {"--contact rigid --offset 10 --friction 0.2 --spin -0.2",
     {80.40593177, -19.50170076, -0.1425925926, 0.05740740741}},
    {"--contact rigid --offset 20 --mass 2 --target-radius 15 --friction 0.2 --inertia 0.4 --target-spin 0.1",
     {24.97426876, -19.61739372, -0.02954144621, -0.01816578483}},
    {"--contact rigid --offset 0.025 --speed 0.6 --restitution 0.73 --mass 0.0287 --target-mass 0.0282 --radius 0.025 --target-radius 0.025 --friction 0.65 --tangential-restitution 0.45",
     {42.00648579, -20.83699536, -5.749033392, -5.850966608}},
    {"--contact rigid --offset 0.045 --speed 0.6 --restitution 0.73 --mass 0.0287 --target-mass 0.0282 --radius 0.025 --target-radius 0.025 --friction 0.65 --tangential-restitution 0.45 --spin 4",
     {20.4379113, -31.13419968, -7.660423916, -11.86716902}},
    {"--contact spring --offset 30 --friction 0.05",
     {57.42649678, -29.8225208, -0.01349320833, -0.01349320833}},
    {"--contact spring --offset 30 --friction 0.2",
     {58.10264327, -21.07021976, -0.05411684427, -0.05411684427}},
    {"--contact spring --offset 30 --friction 1",
     {58.15994985, -20.20679422, -0.05840474469, -0.05840474469}},
    {"--contact spring --offset 5 --friction 0.2",
     {84.90887091, -3.400152902, -0.009826454656, -0.009826454656}},
    {"--contact spring --offset 55 --friction 0.2",
     {19.26289711, -59.59086288, -0.02163278072, -0.02163278072}},
    {"--contact spring --offset 10 --friction 0.2 --spin 0.2",
     {-99.46847647, 1.315692379, 0.1373513038, -0.06264869618}},
    {"--contact spring --offset 30 --restitution 0.8 --friction 0.2",
     {45.65459865, -21.45085918, -0.04622275586, -0.04622275586}},
    {"--contact spring --offset -20 --restitution 0.6 --mass 2 --target-radius 20 --friction 0.6 --inertia 0.4",
     {-14.3577517, 16.27998651, 0.03193045712, 0.09388210039}},
    {"--contact spring --offset 40 --stiffness 1000 --friction 0.3",
     {48.11506362, -25.25318363, -0.07413021221, -0.07413021221}},
});

// Both directions just after the hit, and then once rolling.
constexpr auto onCloth = std::to_array<FrictionReference>({
    {"--offset 0.0142875 --roll 1",
     {75.52248781, -14.47751219, 27.62648647, -14.47751219}},
    {"--offset 0.028575 --roll 1",
     {60, -30, 33.67049651, -30}},
    {"--offset 0.0428625 --roll 1",
     {41.40962211, -48.59037789, 27.26685463, -48.59037789}},
    {"--offset 0.028575 --roll 0",
     {60, -30, 60, -30}},
    {"--offset 0.028575 --roll -1",
     {60, -30, 109.1066054, -30}},
    {"--offset -0.02 --roll 0.5",
     {-69.51536047, 20.48463953, -45.47204598, 20.48463953}},
    {"--offset 0.028575 --restitution 0.95 --friction 0.06 --roll 0",
     {57.24142472, -26.56636964, 57.24142472, -26.56636964}},
    {"--offset 0.028575 --restitution 0.95 --friction 0.06 --roll 1",
     {57.38842971, -28.281642, 34.3352007, -28.18752083}},
    {"--offset 0.028575 --restitution 0.95 --friction 0.06 --spin 50 --roll 0",
     {57.24142472, -26.56636964, 57.24142472, -26.56636964}},
    {"--offset 0.01 --mass 0.19 --friction 0.06 --roll -0.7",
     {61.18476458, -9.231490813, 135.9991051, -9.277974001}},
});
// clang-format on

Settings poolGiven(const std::string& flags) {
  return overridden(given("--contact rigid --speed 2 --mass 0.17 --target-mass 0.17 --radius "
                          "0.028575 --target-radius 0.028575 --cloth 0.2"),
                    given(flags));
}

TEST(Friction, MatchesTheReference) {
  for (const auto& [flags, expected] : withFriction) {
    SCOPED_TRACE(flags);
    const Shot shot = shotGiven(flags);
    const bool rigid = sweepGiven(flags).setup.material.isRigid();
    EXPECT_NEAR(degrees(shot.strikerAngle()), expected[0], rigid ? 1e-8 : 1e-4);
    EXPECT_NEAR(degrees(shot.targetAngle()), expected[1], rigid ? 1e-8 : 1e-4);
    EXPECT_NEAR(shot.spinAfter.x / expected[2], 1, rigid ? 1e-9 : 1e-5);
    EXPECT_NEAR(shot.spinAfter.y / expected[3], 1, rigid ? 1e-9 : 1e-5);
  }
}

TEST(Cloth, MatchesTheReferenceInItsAnglesAndItsLoci) {
  for (const auto& [flags, expected] : onCloth) {
    SCOPED_TRACE(flags);
    const Sweep sweep = sweepGiven(asFlags(poolGiven(flags)));
    const Shot shot = shotGiven(asFlags(poolGiven(flags)));
    EXPECT_NEAR(degrees(shot.strikerAngle()), expected[0], 1e-7);
    EXPECT_NEAR(degrees(shot.targetAngle()), expected[1], 1e-7);
    EXPECT_NEAR(degrees(shot.onCloth.strikerAngle), expected[2], 1e-7);
    EXPECT_NEAR(degrees(shot.onCloth.targetAngle), expected[3], 1e-7);
    const Trajectory path(sweep.setup, shot.offset);
    EXPECT_NEAR(heading(path.at(9).striker.position - path.at(8).striker.position).degrees(),
                expected[2], 1e-7);
    EXPECT_LT(degrees(directionError(shot, referenceSolution(sweep.setup, shot.offset).value())),
              1e-10);
  }
}

TEST(Cloth, AStunnedTargetSlidesRollsAndStopsWhereItShould) {
  const Trajectory path(sweepGiven(asFlags(poolGiven("--roll 0 --rolling-resistance 0.01"))).setup,
                        0);
  EXPECT_EQ(path.phases()[2].kind, PhaseKind::Slide);
  EXPECT_EQ(path.phases().back().kind, PhaseKind::Rest);
  // It slides for 12 v^2 / (49 f g), and then rolls at 5 v / 7.
  EXPECT_TRUE(near(path.at(100).target.position,
                   {12 * 4 / (49 * 0.2 * 9.81) + square(10.0 / 7) / (2 * 0.0981), 0}, 1e-12));
}

TEST(Cloth, ASecondHitIsSimulated) {
  EXPECT_FALSE(shotGiven(asFlags(poolGiven("--offset 0 --roll 2.4"))).onCloth.secondHit);
  // Above a roll of 2.5, the striker ends faster than the target.
  const std::string flags = asFlags(poolGiven("--offset 0 --roll 2.6"));
  const double time = shotGiven(flags).onCloth.secondHit.value();
  const Snapshot later = Trajectory(sweepGiven(flags).setup, 0).at(2 * time);
  EXPECT_GT(later.target.position.x - later.striker.position.x, 2 * 0.028575);
}

/// Seeded settings with friction and spin, for every law.
std::vector<std::string> randomShots(int count) {
  Random random(3);
  std::vector<std::string> all;
  for (int trial = 0; trial < count; ++trial) {
    for (const std::string& law : allLaws()) {
      all.push_back(fmt::format(
          "--contact {} --offset {} --friction {} --restitution {} --mass {} --radius {} --inertia "
          "{} --stiffness {} --spin {} --target-spin {} --tangential-restitution {}",
          law, random.between(-44, 44), std::pow(10, random.between(-2, 0.5)),
          trial % 2 == 0 ? 1 : random.between(0.05, 1), random.between(0.3, 3),
          random.between(15, 40), random.between(0.1, 1), std::pow(10, random.between(-1, 9)),
          trial % 3 == 0 ? 0 : random.between(-0.3, 0.3),
          trial % 3 == 0 ? 0 : random.between(-0.1, 0.1),
          law == "rigid" ? random.between(0, 1) : 0));
    }
  }
  return all;
}

TEST(Friction, AgreesWithTheoryAndItsMirrorKeepsAngularMomentumAndGainsNoEnergy) {
  for (const std::string& flags : randomShots(150)) {
    SCOPED_TRACE(flags);
    locus::Setup setup = sweepGiven(flags).setup;
    const Shot shot = shotGiven(flags);
    const theory::Prediction expected = referenceSolution(setup, shot.offset).value();
    EXPECT_LT(degrees(directionError(shot, expected)), 1e-7);
    EXPECT_NEAR(shot.energyChange, expected.energyChange, 1e-9);
    EXPECT_LT(shot.energyChange, 1e-10);
    EXPECT_LT(shot.angularMomentumError, 1e-10);
    setup.striker.spin *= -1;
    setup.target.spin *= -1;
    const Shot mirrored = ShotSimulator(setup).simulate(-shot.offset);
    EXPECT_EQ(degrees(mirrored.strikerAngle()), -degrees(shot.strikerAngle()));
    EXPECT_TRUE(mirrored.spinAfter == -shot.spinAfter);
  }
}

TEST(Friction, EveryIntegratorConvergesToTheTheory) {
  for (const std::string& law : softLaws()) {
    const Sweep sweep = sweepGiven("--friction 0.3 --spin 0.03 --count 8 --contact " + law);
    for (const ConvergenceSeries& series : converge(sweep.setup, sweep.offsets, {}, noProgress)) {
      EXPECT_GT(series.order.value_or(0), 0.9) << law << nameOf(series.integrator);
      EXPECT_LT(series.points.back().worstError, series.points.front().worstError * 0.1)
          << law << nameOf(series.integrator);
    }
  }
}

TEST(Friction, StiffSpringsApproachRigidBallsWhereTheContactSlidesThroughout) {
  const std::string flags = "--offset 50 --friction 0.1 --spin 0.05 ";
  for (const std::string& law : softLaws()) {
    EXPECT_TRUE(near(shotGiven(flags + "--stiffness 1e20 --contact " + law).targetVelocity,
                     shotGiven(flags + "--contact rigid").targetVelocity, 1e-7));
  }
}

TEST(Friction, SpinThrowsAHeadOnHitAsideAndVerifyNamesTheCause) {
  EXPECT_NEAR(
      degrees(shotGiven("--contact rigid --offset 0 --spin 1 --friction 0.1").targetAngle()),
      Angle::fromRadians(std::atan(0.1)).degrees(), 1e-12);
  for (const std::string& law : allLaws()) {
    const Sweep sweep = sweepGiven("--friction 0.2 --count 41 --contact " + law);
    EXPECT_THAT(verify(sweep.axis(), Angle::fromDegrees(1e-6), {}, noProgress).causes,
                ElementsAre(MissCause::Friction))
        << law;
  }
}

TEST(Friction, SettingsWithNoMeaningTogetherAreRefusedByName) {
  for (const auto& [flags, name] : std::vector<std::pair<std::string, std::string>>{
           {"--roll 0", "--cloth"},
           {"--rolling-resistance 0.1", "--cloth"},
           {"--cloth 0.2", "--contact rigid"},
           {"--tangential-restitution 0.5", "--contact rigid"},
           {"--contact rigid --cloth 0.2 --tangential-restitution 1", "--cloth"},
           {"--friction -1", "from 0 to 100"},
           {"--inertia 2", "from 0.01 to 1"}}) {
    EXPECT_THAT(refusal([&, words = flags] { sweepGiven(words); }), HasSubstr(name)) << flags;
  }
}

}  // namespace

}  // namespace locus::test
