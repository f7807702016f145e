// Forces at a distance, and hits near the speed of light.

#include "core/shot/convergence.hpp"
#include "core/shot/reference.hpp"
#include "core/shot/trajectory.hpp"
#include "tests/support/given.hpp"
#include "tests/support/workspace.hpp"

namespace locus::test {
namespace {

TEST(Forces, AgreeWithTheoryFromHeadOnToAThousandReaches) {
  for (const char* law : {"inverse-square", "inverse-square --strength -375", "dipole",
                          "inverse-square --mass 4 --target-speed 2 --target-heading 70",
                          "dipole --target-mass 49"}) {
    const locus::Setup setup = sweepGiven(std::string("--contact ") + law).setup;
    for (int i = setup.material.strength() < 0 ? -10 : -39; i <= 30; ++i) {
      const double offset = 60 * std::pow(10, i / 10.0);
      const Shot shot = ShotSimulator(setup).simulate(offset);
      EXPECT_LT(directionError(shot, referenceSolution(setup, offset).value())
                    .value_or(Angle{})
                    .degrees(),
                1e-9)
          << law << " at " << offset;
    }
  }
}

// At an offset of b reaches, the energy at the closest approach is 1 / b^2 times that at the start,
// and so is its rounding.
TEST(Forces, AnAttractionAlmostHeadOnLosesOnlyItsRounding) {
  for (const double b : {1e-2, 1e-3, 2e-4}) {
    const Shot shot =
        shotGiven(fmt::format("--contact inverse-square --strength -375 --offset {}", 60 * b));
    EXPECT_LT(abs(shot.energyChange), 1e-14 / square(b)) << b;
    EXPECT_NEAR(shot.targetAngle().value().degrees(), std::atan(2 * b) * 180 / std::numbers::pi,
                1e-8)
        << b;
  }
}

TEST(Forces, MatchTheReference) {
  const Shot charges = shotGiven("--contact inverse-square --offset 100");
  EXPECT_NEAR(charges.strikerAngle().value().degrees(), 16.699244234, 1e-9);
  EXPECT_NEAR(charges.closestApproach, 134.403065089, 1e-9);
  EXPECT_NEAR(shotGiven("--contact dipole --offset 0").closestApproach, 60, 1e-9);
  EXPECT_NEAR(shotGiven("--contact rigid --light-speed 1 --speed 0.9 --offset 30")
                  .separation()
                  .value()
                  .degrees(),
              76.440465405, 1e-9);
}

TEST(Forces, TheirLociKeepTheEnergyAndEndAtTheShotsVelocity) {
  for (const char* law : {"dipole", "inverse-square --strength -900 --mass 3"}) {
    const Sweep sweep = sweepGiven(std::string("--contact ") + law);
    const Trajectory trajectory(sweep.setup, 40);
    for (const Snapshot& balls : trajectory.at(sweep.dots.times()))
      EXPECT_NEAR((kineticEnergy(sweep.setup, balls) + balls.storedEnergy) / sweep.setup.energy(),
                  1, 1e-8);
    EXPECT_LT(length(trajectory.at(1e9).striker.velocity -
                     ShotSimulator(sweep.setup).simulate(40).strikerVelocity),
              1e-6);
  }
}

TEST(Forces, ASmoothOneShowsEachIntegratorsOwnOrder) {
  const Sweep sweep = sweepGiven("--contact dipole --count 6");
  for (const ConvergenceSeries& series : converge(sweep.setup, sweep.offsets, {}, noProgress)) {
    const std::map<std::string_view, double> orders{{"euler", 1}, {"verlet", 2}, {"rk4", 4}};
    if (orders.contains(nameOf(series.integrator))) {
      EXPECT_NEAR(series.order.value(), orders.at(nameOf(series.integrator)), 0.3);
    }
  }
}

TEST(Relativity, EqualMassesObeyTheProductOfTangents) {
  for (const double speed : {1e-6, 0.5, 0.9999}) {
    for (const double offset : {0.01, 5.0, 30.0, 59.99}) {
      const Shot shot = shotGiven(
          fmt::format("--contact rigid --light-speed 1 --speed {} --offset {}", speed, offset));
      const double gamma = 1 / std::sqrt((1 - speed) * (1 + speed));
      const double target = std::asin(offset / 60);
      EXPECT_NEAR(shot.strikerAngle().value().degrees(),
                  std::atan(2 / (gamma + 1) / std::tan(target)) / oneDegree, 1e-9);
      EXPECT_NEAR(shot.energyChange, 0, 1e-10);
    }
  }
}

TEST(Relativity, IsNamedAndWhatIsNotModelledIsRefused) {
  const Workspace shell;
  EXPECT_THAT(shell.run("locus verify electrons --mass 2e-30 --format json").out,
              AllOf(HasSubstr("relativity"), Not(HasSubstr("numerical-error"))));
  EXPECT_THAT(shell.run("locus verify protons --speed 2.9e8").err, HasSubstr("--light-speed"));
  for (const auto& [words, named] :
       {std::pair{"sweep electrons --speed 3e8", "--speed"},
        {"sweep electrons --friction 0.1", "--friction"},
        {"sweep --light-speed 9", "--light-speed"},
        {"sweep magnets --restitution 0.9", "--restitution"},
        {"sweep magnets --cloth 0.2", "--cloth"},
        {"sweep magnets --strength -1e-6", "--strength"},
        {"sweep --strength 3", "--strength"},
        {"sweep --contact inverse-square --strength -9 --offset 0", "head-on"},
        {"run cradle --contact dipole", "dipole is for shots"}}) {
    const auto result = shell.run(std::string("locus ") + words);
    EXPECT_EQ(result.status, 2) << words;
    EXPECT_THAT(result.err, HasSubstr(named));
  }
}

}  // namespace
}  // namespace locus::test
