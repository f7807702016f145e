#include "core/shot/verification.hpp"

#include "core/base/choice.hpp"
#include "core/shot/convergence.hpp"
#include "core/shot/explanation.hpp"
#include "core/shot/reference.hpp"
#include "tests/support/given.hpp"

namespace locus::test {
namespace {

/// A shot of the classic sweep by the textbook's loop, which steps from time 0 and shares no code
/// with the engine. The masses and the stiffness are 1.
struct PlainShot {
  PlainShot(double offset, const std::string& integrator, double dt) {
    const auto force = [](Vec2 gap) { return unit(gap) * greater(60 - length(gap), 0.0); };
    for (Vec2 gap{-200, offset}; length(gap) < 300;) {
      const Vec2 before = force(gap);
      gap += (striker - target + before * dt) * dt;
      const Vec2 mean = integrator == "verlet" ? (before + force(gap)) / 2 : before;
      striker += mean * dt;
      target -= mean * dt;
    }
  }

  [[nodiscard]] double from90() const { return abs(angleBetween(striker, target).degrees() - 90); }
  [[nodiscard]] double percentGained() const {
    return 100 * ((squaredLength(striker) + squaredLength(target)) / 25 - 1);
  }

  Vec2 striker{5, 0};
  Vec2 target;
};

std::vector<PlainShot> plainSweep(const std::string& integrator) {
  const double dt = sweepGiven("--integrator " + integrator).setup.step();
  std::vector<PlainShot> shots;
  for (int i = 1; i <= 100; ++i) shots.emplace_back(i / 2.0, integrator, dt);
  return shots;
}

std::string gain(const PlainShot& shot) {
  return fmt::format("gained {:.2g}% energy", shot.percentGained());
}

TEST(Verification, HoldsForEqualElasticBallsOfEveryLaw) {
  for (const std::string& law : allLaws()) {
    EXPECT_EQ(verified("--contact " + law).measured, 200);
    for (const char* flags :
         {"", "--from -60 --to 60", "--from 0.006001 --to 0.1", "--target-radius 3",
          "--radius 0.028575 --target-radius 0.028575 --mass 0.17 "
          "--target-mass 0.17 --speed 2 --stiffness 1e9"}) {
      EXPECT_THAT(verified("--contact " + law + " " + flags).causes, IsEmpty()) << law << flags;
    }
  }
}

TEST(Verification, KeepsPhysicsApartFromNumericalError) {
  using enum MissCause;
  for (const std::string& law : allLaws()) {
    EXPECT_THAT(verified("--mass 2 --contact " + law).causes, ElementsAre(UnequalMasses));
    EXPECT_THAT(verified("--restitution 0.9 --contact " + law).causes, ElementsAre(Restitution));
  }
  EXPECT_THAT(verified("--integrator constant-force").causes, ElementsAre(NumericalError));
  EXPECT_THAT(verified("--integrator verlet --mass 2 --restitution 0.8").causes,
              ElementsAre(UnequalMasses, Restitution, NumericalError));
}

TEST(Verification, NothingMeasuredIsNoPass) {
  EXPECT_THAT(verified("--offset 0").causes, ElementsAre(MissCause::NothingMeasured));
  EXPECT_THAT(verified("--from 60 --to 90").causes, ElementsAre(MissCause::NothingMeasured));
  EXPECT_THAT(verified("--offset 59.99999 --integrator verlet --dt 0.21").causes,
              ElementsAre(MissCause::NumericalError, MissCause::NothingMeasured));
}

TEST(Explanation, QuotesTheoryForPhysicsAndEnergyForTheIntegrator) {
  EXPECT_THAT(explain(MissCause::UnequalMasses, verified("--mass 2"), sweepGiven("--mass 2").setup),
              HasSubstr("theory gives 63.1 degrees and the simulation agrees"));
  const std::string both = "--target-mass 2 --restitution 0.9";
  EXPECT_THAT(explain(MissCause::UnequalMasses, verified(both), sweepGiven(both).setup),
              HasSubstr("opens the angle"));
  EXPECT_THAT(explain(MissCause::Restitution, verified(both), sweepGiven(both).setup),
              HasSubstr("With both causes"));
  const std::string classic = "--integrator constant-force";
  EXPECT_THAT(explain(MissCause::NumericalError, verified(classic), sweepGiven(classic).setup),
              AllOf(HasSubstr(gain(std::ranges::max(plainSweep("constant-force"), {},
                                                    &PlainShot::percentGained))),
                    HasSubstr("try --integrator precise")));
}

TEST(Explanation, HasALineOnlyForAShotThatMisses90) {
  const auto why = [](const std::string& flags) {
    return whyNotRightAngle(sweepGiven(flags).setup, shotGiven("--offset 30 " + flags))
        .value_or("");
  };
  EXPECT_EQ(why(""), "");
  EXPECT_THAT(why("--mass 2"), AllOf(HasSubstr("heavier"), Not(HasSubstr("numerical"))));
  EXPECT_THAT(why("--restitution 0.9"), HasSubstr("restitution 0.9"));
  EXPECT_THAT(why("--integrator constant-force"),
              HasSubstr(gain(plainSweep("constant-force").at(59))));
}

TEST(Explanation, SaysHowAMovingTargetComes) {
  for (const auto& [flags, words] :
       {std::pair{"2", "moves away closes"},
        {"8", "strikes from behind closes"},
        {"8 --target-heading 30", "strikes from behind closes"},
        {"8 --target-heading 80", "moves partly the striker's way closes"},
        {"8 --target-heading 100", "moves partly against the striker opens"},
        {"8 --target-heading 180", "comes to meet the striker opens"}}) {
    const std::string all = std::string("--contact rigid --offset 30 --target-speed ") + flags;
    const locus::Setup setup = sweepGiven(all).setup;
    EXPECT_THAT(whyNotRightAngle(setup, shotGiven(all)).value_or(""), HasSubstr(words));
    EXPECT_THAT(explain(MissCause::MovingTarget, verified(all), setup), HasSubstr(words));
    EXPECT_EQ(rigidTheory(setup, 30).separation() < rightAngle,
              std::string(words).ends_with("closes"));
  }
}

TEST(Explanation, DoesNotSayThatAHeavierStrikerClosesAnAngleThatItOpens) {
  const std::string flags = "--contact rigid --offset 30 --target-speed 20 --mass ";
  const locus::Setup heavy = sweepGiven(flags + "3").setup;
  ASSERT_GT(rigidTheory(heavy, 30).separation().degrees(),
            rigidTheory(sweepGiven(flags + "1").setup, 30).separation().degrees());
  EXPECT_THAT(whyNotRightAngle(heavy, shotGiven(flags + "3")).value_or(""),
              AllOf(HasSubstr("difference in mass"), Not(HasSubstr("heavier"))));
}

TEST(Convergence, ObservesEachIntegratorsOrder) {
  const Sweep sweep = sweepGiven("");
  const std::vector<ConvergenceSeries> all = converge(sweep.setup, sweep.offsets, {}, noProgress);
  ASSERT_EQ(all.size(), 6);
  EXPECT_GT(all[0].order.value_or(0), 14);  // The terms of its Taylor series.
  EXPECT_LT(verified("").fromRightAngle.value().size, 2e-11);
  EXPECT_NEAR(all[1].order.value_or(0), 2, 0.05);
  EXPECT_NEAR(all[2].order.value_or(0), 1, 0.05);
  EXPECT_NEAR(all[3].order.value_or(0), 1, 0.05);
  EXPECT_NEAR(all[4].order.value_or(0), 2, 0.05);
  EXPECT_NEAR(all[5].order.value_or(0), 2, 0.05);
  for (const std::string integrator : {"verlet", "constant-force"}) {
    EXPECT_NEAR(verified("--integrator " + integrator).fromRightAngle.value().size,
                std::ranges::max(plainSweep(integrator), {}, &PlainShot::from90).from90(), 1e-6);
  }
}

TEST(Verification, AWrongLineOfCentresFailsThoughTheAngleIs90) {
  const Shot rigid = shotGiven("--contact rigid --offset 30");
  const theory::Prediction soft = referenceSolution(sweepGiven("").setup, 30).value();
  EXPECT_NEAR(degrees(directionError(rigid, soft)), 2.79699896095, 1e-10);
}

TEST(Verification, EachCheckCanFailByItself) {
  const auto failsAt = [](const std::string& flags, double degrees) {
    const Sweep sweep = sweepGiven(flags);
    const Verification result = verify(sweep.axis(), Angle::fromDegrees(degrees), {}, noProgress);
    EXPECT_LT(result.separationError.value().size, degrees) << flags;
    return std::ranges::count(result.causes, MissCause::NumericalError) > 0;
  };
  // Here Verlet keeps the energy, and so the right angle, but not its
  // direction.
  EXPECT_TRUE(failsAt("--offset 35 --integrator verlet --dt 0.1 --stiffness 0.03", 5e-4));
  // Off a very heavy target, the energy that is gained changes the speed and hardly the angles.
  EXPECT_TRUE(failsAt("--offset 1 --target-mass 1e6 --integrator constant-force", 0.1));
}

TEST(Convergence, GivesTheWorstErrorBesideTheMedian) {
  const Sweep sweep = sweepGiven("--dt 0.01 --from 0.5 --to 50 --count 11");
  // The classic step is worst at offset 0.5, and nearly all its error is in the striker's angle.
  EXPECT_NEAR(converge(sweep.setup, sweep.offsets, {}, noProgress)
                  .at(indexOf(Integrator(ConstantForce{})))
                  .points.front()
                  .worstError.degrees(),
              PlainShot(0.5, "constant-force", 0.01).from90(), 0.01);
}

TEST(Verification, StickingToAVeryHeavyBallIsNoNumericalError) {
  for (const std::string mass : {"--target-mass 1e9", "--target-mass 1e20", "--mass 1e9"})
    EXPECT_THAT(verified("--contact sticky " + mass).causes, ElementsAre(MissCause::Restitution));
}

}  // namespace
}  // namespace locus::test
