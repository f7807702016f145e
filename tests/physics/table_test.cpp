// Balls on a whole table, against the reference, measurements and invariants.

#include <fstream>

#include <gmock/gmock.h>

#include "core/base/text.hpp"
#include "core/math/random.hpp"
#include "core/physics/world/invariants.hpp"
#include "core/scene/file/library.hpp"
#include "core/scene/file/scene_reader.hpp"
#include "core/scene/file/scene_writer.hpp"
#include "core/tracks/fit/table_fit.hpp"
#include "tests/support/scenes.hpp"
#include "tests/support/workspace.hpp"

namespace locus::test {
namespace {

using testing::HasSubstr;

constexpr double poolRadius = 0.028575;

std::string poolBall(Vec2 position, Vec2 velocity = {}, double roll = 1, double spin = 0) {
  return ball(position, velocity, 0.17, poolRadius) +
         fmt::format("roll = {}\nspin = {}\n", roll, spin);
}

/// A 9-foot table with no pockets.
constexpr const char* closedTable =
    "contact = 'rigid'\nrestitution = 0.95\ncloth = 0.2\nrolling_resistance = 0.01\n"
    "friction_curve = [0.009951, 0.108, 1.088]\ncushion_restitution = 0.85\ncushion_friction = "
    "0.2\n"
    "cushion_height = 0.27\nbox = { min = [0, 0], max = [2.54, 1.27] }\n";

TEST(Table, EveryShotOfTheReferenceEndsWhereItShould) {
  std::ifstream file(LOCUS_SOURCE_DIR "/../shared/reference/table.csv");
  std::string line;
  if (!std::getline(file, line)) GTEST_SKIP() << "the reference is not here";
  while (std::getline(file, line)) {
    std::vector<double> row;
    std::istringstream cells(line);
    for (std::string cell; std::getline(cells, cell, ',');)
      row.push_back(parseNumber(trimmed(cell)).value_or(0));
    const auto balls = static_cast<std::size_t>(row[0]);
    std::string scene = closedTable + poolBall({row[1], row[2]}, {row[7], row[8]}, row[9], row[10]);
    for (std::size_t i = 1; i < balls; ++i) scene += poolBall({row[1 + 2 * i], row[2 + 2 * i]});
    const TableShot shot = playOut(experimentOf(scene).world);
    EXPECT_EQ(shot.hits.size(), row[11] + row[12]) << line;
    EXPECT_NEAR(shot.restTime.value(), row[13], 1e-6) << line;
    for (std::size_t i = 0; i < balls; ++i)
      EXPECT_LT(length(shot.at(i, 100).position - Vec2{row[15 + 2 * i], row[16 + 2 * i]}), 1e-6)
          << line;
  }
}

TEST(Table, ACushionGivesTheWorkedExample) {
  const TableShot shot =
      playOut(experimentOf(closedTable + poolBall({2.54 - poolRadius, 0.5}, {2, 1}, 1, 30)).world);
  const Motion after = shot.paths[0].at(1).at(shot.hits.at(0).time);
  EXPECT_LT(length(after.velocity - Vec2{-1.578669, 0.546578}), 1e-6);
  EXPECT_LT(length(perpendicular(after.rolling) / poolRadius - Vec2{-24.28487, 21.90502}), 1e-5);
  EXPECT_NEAR(after.spin, -8.19616, 1e-5);
}

TEST(Table, ReboundsAgreeWithAlciatoresMeasurements) {
  for (double arrival = 10;
       const double measured : {3.5, 8.4, 16.9, 25.2, 35.7, 48.7, 64.1, 75.5}) {
    const Vec2 velocity = Angle::fromDegrees(-arrival).direction();
    const TableShot shot =
        playOut(experimentOf(closedTable + poolBall({0.5, poolRadius}, velocity)).world);
    EXPECT_NEAR(heading(shot.paths[0].at(1).onceRolling().velocity).degrees(), measured, 2.5)
        << arrival;
    arrival += 10;
  }
}

void expectSound(const World& world, int seed) {
  const TableShot shot = playOut(world);
  ASSERT_TRUE(shot.restTime) << seed;
  const double first = invariantsOf(world, startingMotions(world)).energy();
  double last = first;
  for (std::size_t i = 0; i <= shot.hits.size(); i += 1 + shot.hits.size() / 16) {
    std::vector<Motion> all;
    World left = world;
    left.balls.clear();
    std::vector<Motion> ofLeft;
    const double time = i < shot.hits.size() ? shot.hits[i].time : longestTableShot;
    for (std::size_t ball = 0; ball < world.balls.size(); ++ball) {
      all.push_back(shot.at(ball, time));
      if (shot.pockets[ball] && shot.paths[ball].back().begins() <= time) continue;
      left.balls.push_back(world.balls[ball]);
      ofLeft.push_back(all.back());
      EXPECT_TRUE(world.room().value().grown(2 * poolRadius).contains(all.back().position)) << seed;
    }
    EXPECT_LT(deepestOverlap(left, ofLeft), 1e-9) << seed;
    const double energy = invariantsOf(world, all).energy();
    // Each hit may add a parting speed of 1 mm/s.
    EXPECT_LT(energy, last + 1e-12 * first + 0.17 * 1e-6 * static_cast<double>(shot.hits.size()))
        << seed;
    last = energy;
  }
}

/// LOCUS_TABLE_SHOTS asks for more.
TEST(Table, RandomShotsAndBreaksComeToRestWithoutOverlapOrGain) {
  const char* asked = std::getenv("LOCUS_TABLE_SHOTS");  // NOLINT(concurrency-mt-unsafe)
  const auto count = static_cast<int>(parseNumber(asked != nullptr ? asked : "").value_or(150));
  for (int seed = 0; seed < count; ++seed) {
    Random random(static_cast<std::uint64_t>(seed));
    const Vec2 cue{random.between(0.1, 1), seed % 7 == 0 ? poolRadius : random.between(0.1, 1.1)};
    const Vec2 apex{1.9, seed % 3 == 1 ? poolRadius : 0.635};
    const Vec2 way =
        turned(unit(apex - cue),
               Angle::fromDegrees(seed % 5 == 0 ? 0 : random.between(-2, 2)).direction());
    std::string scene =
        fmt::format(
            "table = '{}'\nduration = 1\n",
            std::array{"pool", "pool", "snooker", "carom"}.at(static_cast<std::size_t>(seed % 4))) +
        poolBall(cue, way * random.between(0.3, 10), random.between(-1.5, 3),
                 random.between(-100, 100));
    // A rack, which may touch; a row that is frozen to a cushion; or two that touch.
    const double pitch = 2 * poolRadius + (seed % 2 == 0 ? 0 : random.between(0, 3e-4));
    for (int row = 0; row < (seed % 3 == 2 ? 2 : 5); ++row) {
      for (int place = 0; place <= (seed % 3 == 0 ? row : 0); ++place)
        scene += poolBall(apex + (seed % 3 == 0 ? Vec2{row * sqrt(0.75), place - row / 2.0}
                                                : Vec2{1.0 * row, 0}) *
                                     pitch);
    }
    expectSound(experimentOf(scene).world, seed);
  }
}

TEST(Table, TopspinPushesABallThatItTouches) {
  World world = experimentOf(
                    "contact = 'rigid'\nrestitution = 0\ncloth = 0.2\nrolling_resistance = "
                    "1e-6\nduration = 1\n" +
                    poolBall({}) + poolBall({2 * poolRadius, 0}))
                    .world;
  world.balls[0].start.rolling = {1, 0};
  // About a point on the cloth the angular momentum is kept, so both end up rolling at 0.4 / 2.8.
  const TableShot shot = playOut(world, 1);
  for (const std::size_t ball : {0U, 1U}) EXPECT_NEAR(shot.at(ball, 1).velocity.x, 1.0 / 7, 1e-3);
}

TEST(Table, ABallDropsAndACoinStops) {
  const TableShot pot =
      playOut(experimentOf("table = 'pool'\n" + poolBall({2.04, 0.77}, {1, 1})).world);
  EXPECT_EQ(pot.pockets[0], 3);
  EXPECT_EQ(pot.hits.size(), 1);
  const std::vector<Motion> coin =
      endOf(rigid(5) + "table_friction = 0.25\n" + ball({}, {1, 0}, 1, 0.01) + "spin = 20\n");
  EXPECT_NEAR(coin[0].position.x, 1 / (2 * 0.25 * 9.81), 1e-12);
  EXPECT_EQ(coin[0].spin, 0);
}

TEST(Table, AWallHasItsOwnRestitutionOffTheClothToo) {
  const std::string scene = rigid(4) + "cushion_restitution = 0.5\n" + ball({}, {1, 0}) +
                            "[[wall]]\nfrom = [1, -1]\nto = [1, 1]\n";
  EXPECT_NEAR(endOf(scene)[0].velocity.x, -0.5, 1e-12);
  EXPECT_NEAR(endOf(scene + "restitution = 0.25\n")[0].velocity.x, -0.25, 1e-12);
}

TEST(Table, ThatCannotBeIsRefusedByName) {
  const std::string pool = "table = 'pool'\n";
  const std::string one = poolBall({1, 0.5});
  for (const auto& [scene, cause] : std::vector<std::pair<std::string, std::string>>{
           {pool + "cushion_restitution = 0.1\n" + one, "cannot leave"},
           {pool + poolBall({1.27, -0.01}), "pocket 1"},
           {pool + poolBall({5, 5}), "off the table"},
           {pool + "gravity = [0, -1]\n" + one, "level"},
           {pool + "contact = 'spring'\n" + one, "rigid"},
           {pool + "friction_curve = [1, 2]\n" + one, "A,B,C"},
           {pool + "striker = 'cue'\ntarget = 0\n" + one, "not one free ball"},
           {rigid(1) + "rolling_resistance = 0.1\n" + one, "without cloth"}})
    EXPECT_THAT([&text = scene] { experimentOf(text); },
                testing::ThrowsMessage<Error>(HasSubstr(cause)));
}

TEST(Table, IsSavedWhole) {
  const Scene scene = readScene(closedTable + poolBall({1, 0.5}, {1, 0}, -0.5) +
                                    "[[pocket]]\nposition = [2, 1]\nradius = 0.1\n[[wall]]\nfrom = "
                                    "[0, 0]\nto = [0.2, 0.2]\nfriction = 0.3\n",
                                "a");
  const Scene again = readScene(writeScene(scene), "a");
  EXPECT_TRUE(again.hasSameThings(scene));
  EXPECT_EQ(*again.settings.frictionCurve, "0.009951,0.108,1.088");
}

TEST(Table, ASweepOfStunShotsPartsAtRightAngles) {
  // Smooth, elastic balls part at 90 degrees, whatever the cloth does to them afterwards.
  const Experiment cue = experimentOf("friction = 0\nrestitution = 1\nvary = 'cut'\n" +
                                      std::string(builtInScene("cue").text));
  for (const double cut : {-60.0, 10.0, 45.0}) {
    const auto [striker, target] = cue.sweep.value().outcomeAt(cut).angles.value();
    EXPECT_NEAR(target.value().degrees(), -cut, 1e-9);
    EXPECT_NEAR(apart(striker.value(), *target).degrees(), 90, 1e-9);
  }
  const Workspace shell;
  EXPECT_THAT(shell("locus sweep cue --count 3 --format csv"),
              HasSubstr("striker_end_x,striker_end_y,striker_pocket"));
  EXPECT_THAT(shell("locus run cue --cut 30 --format json"), HasSubstr("\"rest_time\""));
  shell(
      "locus export cue --compare roll=0 --count 3 --size 320x240 -o a.gif; locus export cue "
      "--figure fan -o a.svg");
}

TEST(Table, IsFoundFromItsShots) {
  const std::string start = "table = 'carom'\n[[ball]]\nposition = [1, 1]\n";
  const World truth =
      experimentOf("cloth = 0.23\nrolling_resistance = 0.006\ncushion_restitution = 0.8\n" + start)
          .world;
  std::vector<RecordedShot> shots;
  for (int i = 0; i < 5; ++i) {
    RecordedShot shot{
        "", {{{0, {0.6, 0.5}}}}, {Angle::fromDegrees(25 + 13 * i), 2.5, 0.2 * i, 15.0 * (i - 2)}};
    const TableShot played = playOut(worldOf(truth, shot));
    for (int frame = 1; frame < 100; ++frame)
      shot.marks[0].push_back({frame / 25.0, played.at(0, frame / 25.0).position});
    shot.stroke = {shot.stroke.direction, 2.4};
    shots.push_back(shot);
  }
  const TableFit fit = fitTable(experimentOf(start).world, shots);
  EXPECT_NEAR(fit.values[0], 0.23, 0.02);
  EXPECT_NEAR(fit.values[1], 0.006, 0.001);
  EXPECT_NEAR(fit.values[2], 0.8, 0.02);
}

}  // namespace
}  // namespace locus::test
