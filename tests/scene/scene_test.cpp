#include <random>

#include "core/physics/world/invariants.hpp"
#include "core/scene/file/library.hpp"
#include "core/scene/file/scene_reader.hpp"
#include "core/scene/file/scene_writer.hpp"
#include "core/scene/resolve/sweep_settings.hpp"
#include "tests/support/given.hpp"
#include "tests/support/scenes.hpp"
#include "tests/support/workspace.hpp"

namespace locus::test {
namespace {

constexpr const char* everyKey = LOCUS_SOURCE_DIR "/tests/scene/format-1.toml";

TEST(SceneFile, Format1OpensWhole) {
  const Experiment experiment = experimentOf(contents(everyKey));
  const World& world = experiment.world;
  ASSERT_EQ(world.balls.size(), 7);
  EXPECT_TRUE(world.balls[0] == (Ball{{{1, 6}, {3, 0}}, 0.3, 2, false, Color::hex(0xd55e00)}));
  EXPECT_TRUE(world.balls[4].fixed);
  EXPECT_TRUE(near(world.balls[6].start.position, {1.5, 0.5}, 0));
  EXPECT_EQ(world.dt, 0.0005);

  // The standard fixes this engine's numbers. Each ball draws its radius, mass and velocity; then,
  // largest first, its place.
  std::mt19937_64 engine(7);
  const auto draw = [&](double low, double high) {
    return low + (high - low) * std::ldexp(static_cast<double>(engine() >> 11U), -53);
  };
  for (const Ball& one : std::span(world.balls).subspan(1, 3)) {
    EXPECT_EQ(one.radius, draw(0.1, 0.2));
    EXPECT_EQ(one.mass, draw(1, 4));
    EXPECT_TRUE(one.start.velocity == (Vec2{draw(-1, 1), draw(-1, 1)}));
  }
  const Ball largest = std::ranges::max(std::span(world.balls).subspan(1, 3), {}, &Ball::radius);
  EXPECT_EQ(largest.start.position.x, draw(6 + largest.radius, 10 - largest.radius));

  const Scene scene = openScene(everyKey);
  const Scene sweep = openScene(LOCUS_SOURCE_DIR "/tests/scene/format-1-sweep.toml");
  EXPECT_EQ(*scene.settings.title, "Every \"key\"");
  Warnings warnings;
  EXPECT_EQ(makeSweep(sweep.settings, Purpose::Picture, warnings).offsets.count, 9);
  const std::string all =
      "\n" + writeScene(scene) + writeScene(sweep) +
      writeScene(openScene(LOCUS_SOURCE_DIR "/tests/scene/format-1-cloth.toml")) +
      writeScene(openScene(LOCUS_SOURCE_DIR "/tests/scene/format-1-lecture.toml")) +
      writeScene(openScene(LOCUS_SOURCE_DIR "/tests/scene/format-1-coins.toml")) +
      writeScene(openScene(LOCUS_SOURCE_DIR "/tests/scene/format-1-forces.toml")) +
      writeScene(openScene(LOCUS_SOURCE_DIR "/tests/scene/format-1-table.toml"));
  for (const SettingSpec& spec : settingTable()) {
    if (spec.topic != Topic::Machine && spec.topic != Topic::Measuring) {
      EXPECT_THAT(all, HasSubstr("\n" + spec.key() + " = "));
    }
  }
}

TEST(SceneFile, WhatIsWrittenReadsBackTheSame) {
  const std::string written = writeScene(openScene(everyKey));
  EXPECT_EQ(writeScene(readScene(written, "")), written);
  EXPECT_TRUE(experimentOf(written).world.balls == experimentOf(contents(everyKey)).world.balls);
}

TEST(SceneFile, IsReadAsWindowsSavesIt) {
  const Scene scene = readScene(
      "\xEF\xBB\xBF"
      "contact = \"Rigid\"\r\nspeed = 2\r\ncount = 5.0\r\n",
      "");
  EXPECT_TRUE(std::holds_alternative<Rigid>(*scene.settings.contact));
  EXPECT_EQ(*scene.settings.speed, 2);
  EXPECT_EQ(*overridden(scene.settings, given("--speed 3")).speed, 3);
  EXPECT_FALSE(overridden(scene.settings, given("--step 3")).count.given);
}

TEST(SceneFile, MistakesAreRefusedWithTheirPlace) {
  std::string deepKey = "a";
  for (int i = 0; i < 50'000; ++i) deepKey += ".a";
  const std::string box = "box = { min = [0, 0], max = [9, 9] }\n";
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {"\n  restituton = 1",
            "s.toml:2:3: unknown key 'restituton'; did you mean 'restitution'?"},
           {"stiffness = '2'", "s.toml:1:13: stiffness: the text '2' is not allowed"},
           {"stiffness = nan", "s.toml:1:13: stiffness: 'nan'"},
           {"format = 2\nnovelty = 1", "newer than this locus"},
           {"duration = = 1", "s.toml:1:12:"},
           {"gravity = [0, -1]", "needs a [[ball]]"},
           {"[ball]\nradius = 1", "[[ball]]"},
           {"[[ball]]\nradius = 1", "s.toml:1:1: ball has no 'position'"},
           {"[[ball]]\nradius = 1\nposition = [1, inf]", "s.toml:3:16: position: inf"},
           {"[[ball]]\nradius = 1\nposition = [1, 2, 3]", "a list of 3"},
           {ball({0, 0}) + "color = 'red'", "#d55e00"},
           {ball({0, 0}) + "duration = 4", "above the first"},
           {ball({0, 0}, {1, 0}) + "fixed = true", "cannot move"},
           {"speed = 3" + ball({0, 0}), "s.toml:1:9: speed belongs to a sweep"},
           {box + ball({12, 3}), "outside the box"},
           {"[[crowd]]\ncount = 3\nradius = 1", "needs room"},
           {box + "[[crowd]]\ncount = 30\nradius = 1", "does not fit"},
           {box + "[[crowd]]\ncount = 1e9\nradius = 1", "2000000"},
           {"duration = 1e30" + ball({0, 0}, {1, 0}), "steps"},
           {deepKey + " = 1", "nests deeper"},
           {"a = " + std::string(9999, '['), "nests deeper"}}) {
    EXPECT_THAT(refusal([&, scene = text] { experimentOf(scene); }), HasSubstr(message));
  }
}

TEST(SceneFile, CrowdsKeepClearOfEverythingEvenWhenDense) {
  for (const int count : {100, 250, 330}) {
    const World world =
        experimentOf(fmt::format("box = {{ min = [0, 0], max = [20, 20] }}\n[[crowd]]\n"
                                 "count = {}\nradius = [0.45, 0.5]",
                                 count) +
                     ball({10, 10}, {}, 1, 3))
            .world;
    EXPECT_EQ(world.balls.size(), count + 1);
    EXPECT_EQ(deepestOverlap(world, startingMotions(world)), 0);
  }
}

TEST(SceneFile, ABuiltInSceneRunsTheSameFromItsPrintedFile) {
  const Workspace shell;
  for (const std::string name : {"crowd", "bounce", "cradle", "break", "gas"}) {
    EXPECT_THAT(shell("locus scenes"), HasSubstr(name));
    EXPECT_TRUE(shell("locus run --format json " + name) ==
                shell("locus scenes " + name + " >copy.toml; locus run copy.toml --format json"));
    EXPECT_THAT(shell("locus export -o loci.pdf " + name + "; pdftotext loci.pdf -"),
                HasSubstr("Time"));
  }
}

TEST(SceneFile, RunWritesTrajectoriesAndHits) {
  const Workspace shell;
  shell.write(
      "two.toml",
      "duration = 4\ndot_interval = 2\nstiffness = 1e6\nbox = { min = [-9, -9], max = [9, 0.5] }" +
          ball({-2, -1}, {1, 0}) + ball({0, -1}, {}, 3) + ball({5, -3}, {0, 1}));
  EXPECT_THAT(shell("locus run two.toml --contact rigid --format csv --collisions hits.csv"),
              testing::StartsWith("t,ball,x,y,vx,vy,spin\n0,0,-2,-1,1,0,0\n0,1,0,-1,0,0,0\n0,2,5,-"
                                  "3,0,1,0\n2,0,-1.5,-1,-0.5,0,0\n"));
  EXPECT_THAT(shell.read("hits.csv"),
              testing::EndsWith("\n1,0,1,0,180,,0,180\n3,2,top,90,-90,,,\n"));
  EXPECT_THAT(shell("locus run two.toml --collisions hits.csv"), HasSubstr("drift"));
  EXPECT_THAT(shell.read("hits.csv"),
              AllOf(HasSubstr(",0,1,0,180,,0,180\n"), HasSubstr(",2,top,90,-90,,,\n")));
}

TEST(SceneFile, SpinOwnMaterialsAndWallsOpenAndAreWrittenBack) {
  const std::string text = contents(LOCUS_SOURCE_DIR "/tests/scene/format-1-friction.toml");
  const World world = experimentOf(text).world;
  ASSERT_EQ(world.balls.size(), 6);
  EXPECT_TRUE(*world.balls[0].own == (OwnProperties{0.4, 0.8, 0.3}) &&
              world.balls[0].start.spin == 2 && world.balls[5].fixed);
  const World again = experimentOf(writeScene(readScene(text, ""))).world;
  EXPECT_TRUE(again.balls == world.balls && again.walls.segments.at(0).to == (Vec2{4, 1}));
}

}  // namespace
}  // namespace locus::test
