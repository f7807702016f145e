#include <sstream>

#include "tests/support/given.hpp"
#include "tests/support/scenes.hpp"
#include "tests/support/workspace.hpp"

namespace locus::test {
namespace {

TEST(Lammps, EndsWithOurVelocities) {
  const std::string pair = ball({1, 4.3}, {2, 0}) + ball({4, 4}, {}, 3, 0.7);
  for (const std::string& scene :
       {"stiffness = 500\nduration = 3.0001\n" + pair,
        "stiffness = 2e5\nduration = 1.6\ngravity = [0.3, -2]\nbox = { min = [0, 0], max = [8, 8] "
        "}" +
            pair + ball({6, 1}, {}, 1, 1.5) +
            "fixed = true\n[[crowd]]\ncount = 20\nradius = [0.1, 0.2]\nmass = [1, 4]"}) {
    const Workspace shell;
    shell.write("s.toml", scene);
    std::istringstream dump(shell(
        "locus export s.toml -o 'my $cene.lmp'; lmp -in *.lmp >&2; tail -n +10 my__cene.dump"));
    const Experiment experiment = experimentOf(scene);
    const std::vector<Motion> ours = endOf(experiment);
    EXPECT_GT(length(ours[1].velocity), 0.1);
    for (const Motion& expected : ours) {
      int id = 0;
      Motion theirs;
      ASSERT_TRUE(dump >> id >> theirs.position.x >> theirs.position.y >> theirs.velocity.x >>
                  theirs.velocity.y);
      EXPECT_TRUE(near(theirs.velocity, expected.velocity, 1e-6)) << id;
      EXPECT_TRUE(near(theirs.position, expected.position, 1e-6)) << id;
    }
  }
}

TEST(Lammps, WhatHasNoExactCounterpartIsRefusedByName) {
  const Workspace shell;
  for (const auto& [arguments, name] : std::vector<std::pair<std::string, std::string>>{
           {"bounce", "contact: rigid"},
           {"gas --contact hertz", "--contact: hertz"},
           {"gas --restitution 0.9", "--restitution: 0.9"},
           {"gas --integrator constant-force", "constant-force"},
           {"gas --friction 0.3 --inertia 1", "--inertia: 1"},
           {"race", "[[wall]]"},
           {"", "sweep"}}) {
    const Result result = shell.run("locus export -o s.lmp " + arguments);
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.err, HasSubstr(name));
  }
  EXPECT_THAT(shell.files(), IsEmpty());
}

TEST(Lammps, AgreesOnAnObliqueHitWithFrictionAndAtAWall) {
  for (const char* model : {"friction = 0.1\ninertia = 0.4", "friction = 0.8"}) {
    const std::string scene =
        model +
        ("\nstiffness = 2e6\nduration = 3\nbox = { min = [0, 2.5], max = [9, 9] }" +
         ball({1, 4.5}, {2, 0})) +
        "spin = 1" + ball({3, 4}, {}, 1.5, 0.7);
    const Workspace shell;
    shell.write("s.toml", scene);
    std::istringstream dump(
        shell("locus export s.toml -o s.lmp; lmp -in s.lmp >&2; tail -n +10 s.dump"));
    for (const Motion& expected : endOf(scene)) {
      int id = 0;
      Motion theirs;
      ASSERT_TRUE(dump >> id >> theirs.position.x >> theirs.position.y >> theirs.velocity.x >>
                  theirs.velocity.y >> theirs.spin);
      // Its lever arms are whole radii, and the overlap here is a five-hundredth of one.
      EXPECT_TRUE(near(theirs.velocity, expected.velocity, 5e-3)) << model;
      EXPECT_NEAR(theirs.spin, expected.spin, 2e-2) << model;
    }
  }
}

}  // namespace
}  // namespace locus::test
