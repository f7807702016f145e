// A run that has gone wrong says so, in every command, and what it suggests mends it.

#include "core/base/time_left.hpp"
#include "core/physics/world/checks.hpp"
#include "core/scene/file/library.hpp"
#include "tests/support/given.hpp"
#include "tests/support/scenes.hpp"
#include "tests/support/workspace.hpp"

namespace locus::test {
namespace {

constexpr const char* smallBox = "box = { min = [0, 0], max = [6, 6] }\n";

/// The warnings of `run`, which `export` must give too.
std::string warningsOf(const std::string& scene, const std::string& flags = "") {
  const Workspace shell;
  shell.write("s.toml", scene);
  const Result run = shell.run("locus run s.toml " + flags);
  EXPECT_EQ(run.status, 0) << run.err;
  EXPECT_EQ(shell.run("locus export s.toml -o s.svg " + flags).err, run.err);
  return run.err;
}

/// A flag with its value, from a message.
std::string suggested(const std::string& flag, const std::string& message) {
  const std::size_t at = message.find(flag);
  return message.substr(at, message.find(' ', at + flag.size() + 1) - at);
}

TEST(Warnings, EnergyThatCreepsNamesASafeStep) {
  const std::string scene = std::string("stiffness = 1e4\nduration = 1000\n") + smallBox +
                            "[[crowd]]\ncount = 10\nradius = 0.5\nvelocity = [-3, 3]";
  const std::string warning = warningsOf(scene, "--dt 0.002");
  ASSERT_THAT(warning, HasSubstr("the energy has risen"));
  EXPECT_EQ(warningsOf(scene, suggested("--dt", warning)), "");
}

TEST(Warnings, ASceneThatMayBlowUpRunsOnUntilItHas1e12TimesItsEnergy) {
  // Euler's method multiplies a spring's energy by 1 + (omega dt)^2, at most 1.04, at each step.
  const std::string scene =
      "integrator = \"euler\"\ndt = 0.1\nstiffness = 1\nduration = 1000\n"
      "box = { min = [0, 0], max = [3.9, 2.2] }\n" +
      ball({1, 1.1}, {0.1, 0}, 1, 1) + ball({2.9, 1.1}, {}, 1, 1);
  EXPECT_THAT(refusal([&] { endOf(scene); }), HasSubstr("blew up"));
  EXPECT_THAT(warningsOf(scene, "--allow-unstable"),
              AllOf(HasSubstr("unstable, not physics"), HasSubstr("stopped where they were")));
  constexpr double startingEnergy = 0.01;  // Half is kinetic, and half is in the overlap.
  double kinetic = 0;
  for (const Motion& motion : endOf("allow_unstable = true\n" + scene))
    kinetic += squaredLength(motion.velocity) / 2;
  EXPECT_GT(kinetic, 1e12 * startingEnergy);
  EXPECT_LT(kinetic, 1e13 * startingEnergy);
}

TEST(Warnings, TrajectoriesOfTooManyRowsAreRefusedBeforeAnyIsWritten) {
  const Workspace shell;
  shell.write("s.toml",
              std::string("duration = 10\n") + smallBox + "[[crowd]]\ncount = 200\nradius = 0.1");
  const Result run = shell.run("timeout 20 locus run s.toml --dot-interval 1e-6 -o t.csv");
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.err, HasSubstr("2e9 rows"));
  EXPECT_THAT(shell.files(), ElementsAre("s.toml"));
}

TEST(Warnings, ACentreBeyondAWallNamesAStiffnessThatWouldDoEvenOnceItIsBack) {
  for (const char* duration : {"duration = 0.5\n", "duration = 2\n"}) {
    const std::string scene = duration + (smallBox + ball({5.4, 3}, {2, 0}));
    const std::string warning = warningsOf(scene, "--stiffness 10");
    ASSERT_THAT(warning, HasSubstr("the centre of ball 0 passed the right wall"));
    EXPECT_EQ(warningsOf(scene, suggested("--stiffness", warning)), "");
  }
}

TEST(Warnings, ABallThatStartsInAWall) {
  EXPECT_THAT(warningsOf("stiffness = 1e4\nduration = 1\n" + (smallBox + ball({0.3, 3}))),
              HasSubstr("and the left wall overlap by 0.2 at the start"));
}

TEST(Warnings, WedgedBallsLoseTheSameEnergyAtAnyOrigin) {
  for (const double y : {0.0, 1000.0, -1e8}) {
    EXPECT_THAT(warningsOf(fmt::format("contact = 'rigid'\nduration = 2\ngravity = [0, -9.81]\nbox "
                                       "= {{ min = [0, {}], max = [2, {}] }}",
                                       y, y + 5) +
                           ball({0.5, y + 0.5}, {1, 0}) + ball({1.5, y + 0.5})),
                HasSubstr("lost an energy of 0.5,"));
  }
}

TEST(Warnings, TheBuiltInScenesHaveNone) {
  for (const BuiltInScene& scene : builtInScenes()) {
    EXPECT_EQ(Workspace().run("locus export -o s.svg " + std::string(scene.name)).err, "")
        << scene.name;
  }
}

TEST(Warnings, ARunOfHoursSaysSoWithoutATerminal) {
  const Workspace shell;
  shell.write("s.toml",
              "contact = 'rigid'\nduration = 1e5\nbox = { min = [0, 0], max = [1.000001, 9] }" +
                  ball({0.5000005, 1}, {1, 0}));
  EXPECT_THAT(
      shell("locus run s.toml 2>said & until test -s said; do sleep 0.1; done; kill $!; cat said"),
      testing::ContainsRegex("will take about [0-9.]+ (hours|days)"));
}

TEST(Warnings, TheEstimateFollowsThePresentRate) {
  TimeLeft left;
  EXPECT_FALSE(left.update(0, 0) || left.update(2, 0.5));
  EXPECT_EQ(left.update(4, 0.5 + 1.0 / 10800), "about 3 hours");
  EXPECT_EQ(left.update(6, 0.5 + 1.0 / 10800), "more than a year");
}

TEST(Warnings, ATitleThatNoFontCanDraw) {
  const Workspace shell;
  for (const char* title : {"碰撞", "تصادم", "टक्कर", "Κρούση, удар, Stoß"})
    EXPECT_EQ(shell.run(fmt::format("locus export -o a.png --title '{}'", title)).err, "");
  EXPECT_THAT(shell.run("locus export -o a.png --title 碰\u0378").err,
              HasSubstr("(U+0378) will be drawn as a box"));
}

TEST(Warnings, ALossOfEnergyIsAFaultOnlyInElasticBalls) {
  const auto afterLosingHalf = [](const std::string& restitution) {
    return runWarnings(experimentOf(restitution + ball({}, {1, 0})).world, {.kinetic = 0.5},
                       {.kinetic = 0.25}, {});
  };
  EXPECT_THAT(afterLosingHalf(""), ElementsAre(HasSubstr("fallen by 0.25 (50%)")));
  EXPECT_THAT(afterLosingHalf("restitution = 0.5"), IsEmpty());
}

TEST(Warnings, AStepIsCoarseFromATenthOfTheContact) {
  EXPECT_EQ(Workspace().run("locus sweep --integrator verlet --dt 0.222").err, "");
  EXPECT_THAT(Workspace().run("locus sweep --integrator verlet --dt 0.223").err,
              HasSubstr("a coarse step"));
}

}  // namespace
}  // namespace locus::test
