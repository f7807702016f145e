// Coins and pool balls, and the troubles of real recordings. All of these recordings are simulated.

#include <random>

#include <nlohmann/json.hpp>

#include "core/math/random.hpp"
#include "tests/support/given.hpp"
#include "tests/support/synthetic.hpp"
#include "tests/support/viewers.hpp"
#include "tests/support/workspace.hpp"

namespace locus::test {
namespace {

using testing::Contains;

/// A ball that leaves at `velocity`, in the textbook's closed forms and not the program's.
Vec2 travel(TableMotion motion, Vec2 velocity, Vec2 rolledIn, double time) {
  if (motion == TableMotion::Slide) {
    const double moving = lesser(time, length(velocity) / 2.5);
    return velocity * moving - unit(velocity) * (2.5 * square(moving) / 2);
  }
  const Vec2 rolling = (velocity * 5 + rolledIn * 2) / 7;
  const double slides = length(velocity - rolling) / 1.96;
  const double sliding = lesser(time, slides);
  return velocity * sliding + (rolling - velocity) * (square(sliding) / (2 * slides)) +
         rolling * (time - sliding);
}

/// The shot with the paths of coins or of pool balls, whose reach is 0.05.
Recording onTable(TableMotion motion, const Synthetic& shot) {
  Recording noisy = shot.tracks();
  Synthetic exact = shot;
  exact.noise = 0;
  const Recording gliding = exact.tracks();
  for (const std::size_t ball : {0U, 1U}) {
    const Vec2 start = ball == 0 ? Angle::fromDegrees(-shot.cut).direction() * -0.05 : Vec2{};
    const Vec2 incoming{ball == 0 ? shot.speed : 0, 0};
    for (std::size_t i = 0; i < noisy.tracks[ball].marks.size(); ++i) {
      const auto [time, glides] = gliding.tracks[ball].marks[i];
      if (time < 1 && ball == 0 && motion == TableMotion::Slide)
        noisy.tracks[ball].marks[i].position.x -= 2.5 * square(1 - time) / 2;
      if (time > 1)
        noisy.tracks[ball].marks[i].position +=
            start + travel(motion, shot.outgoing().at(ball), incoming, time - 1) - glides;
    }
  }
  return noisy;
}

TEST(Motions, CoinsAndPoolBallsComeOutRightWithHonestErrors) {
  for (const TableMotion motion : {TableMotion::Slide, TableMotion::Roll}) {
    Random random(3);
    constexpr int trials = 192;
    int right = 0;
    int covered = 0;
    for (std::uint64_t seed = 0; seed < trials; ++seed) {
      const Synthetic shot{.fps = std::array{30.0, 60.0, 120.0, 240.0}.at(seed % 4),
                           .noise = std::array{0.0, 1e-4, 3e-4, 5e-4}.at(seed / 4 % 4),
                           .cut = random.between(15, 60),
                           .speed = random.between(0.5, 2),
                           .restitution = random.between(0.8, 0.98),
                           .seed = seed};
      const Measurement result = measure(onTable(motion, shot), "", {});
      const Separation found = result.separation.value();
      const double miss = abs(found.angle.degrees() - shot.separation());
      const double missInRestitution = abs(result.restitution - shot.restitution);
      const bool isRight = miss < 2 && missInRestitution < 0.06;
      right += isRight && result.collision.motion == motion ? 1 : 0;
      covered += (miss < 2 * found.uncertainty.degrees() ? 1 : 0) +
                 (missInRestitution < 2 * result.restitutionUncertainty ? 1 : 0);
      EXPECT_TRUE(isRight || !result.warnings().empty()) << seed;
    }
    EXPECT_GE(right, 0.95 * trials) << nameOf(motion);
    EXPECT_GE(covered, 0.9 * 2 * trials) << nameOf(motion);
  }
}

TEST(Motions, AGlideForcedOnRollingBallsIsFarOut) {
  const Synthetic shot{.fps = 30, .noise = 3e-4, .cut = 16, .speed = 0.5, .restitution = 0.95};
  const Recording recording = onTable(TableMotion::Roll, shot);
  EXPECT_NEAR(findHits(recording).at(0).restitution(), 0.95, 0.04);
  EXPECT_GT(abs(findHits(recording, {TableMotion::Glide}).at(0).separation().degrees() -
                shot.separation()),
            5);
}

TEST(Motions, ALostFrameIsNoticedAndAllowedFor) {
  for (const std::ptrdiff_t lost : {27, 30, 31, 34}) {
    Recording recording = Synthetic{.fps = 30, .noise = 3e-4, .restitution = 0.8}.tracks();
    for (Track& track : recording.tracks) {
      for (auto mark = track.marks.begin() + lost; mark + 1 != track.marks.end(); ++mark)
        mark->position = mark[1].position;
      track.marks.pop_back();
    }
    const Measurement result = measure(recording, "", {});
    EXPECT_NEAR(result.restitution, 0.8, 0.04) << lost;
    EXPECT_THAT(result.notes(), Contains(HasSubstr("lost a frame"))) << lost;
  }
}

TEST(Motions, ALateLaunchAndAnEarlyEndAreNamed) {
  const Measurement launched =
      Synthetic{.fps = 30, .noise = 2e-4, .restitution = 0.8, .flight = 0.13}.measured();
  EXPECT_THAT(launched.notes(), Contains(HasSubstr("launched just before")));
  Recording recording = Synthetic{.fps = 30, .noise = 2e-4}.tracks();
  for (Track& track : recording.tracks) track.marks.resize(34);
  EXPECT_THAT(measure(recording, "", {}).warnings(), Contains(HasSubstr("too few frames after")));
}

TEST(Motions, AMarkerOffCentreOnASpinningPuckChoosesNoOtherMotion) {
  for (const double spin : {8.0, 25.0, 60.0}) {
    const Synthetic shot{.fps = 500, .noise = 1e-5, .restitution = 0.75, .drag = 0.1};
    Recording recording = shot.tracks();
    for (TrackPoint& mark : recording.tracks[0].marks)
      mark.position += Angle::fromRadians(spin * greater(mark.time - 1, 0.0)).direction() * 1.5e-4;
    const Measurement result = measure(recording, "", {});
    EXPECT_EQ(result.collision.motion, TableMotion::Glide) << spin;
    EXPECT_NEAR(result.separation.value().angle.degrees(), shot.separation(), 1) << spin;
  }
}

TEST(Motions, AFastClockMeasuresAsWellAsASlowOne) {
  const Synthetic shot{.fps = 6000, .noise = 3e-4, .restitution = 0.9};
  EXPECT_NEAR(shot.measured().separation.value().angle.degrees(), shot.separation(), 0.3);
}

TEST(Motions, PucksThatStickAndTurnHaveNoAngle) {
  const Sweep sweep = sweepGiven(
      "--contact sticky --radius 0.025 --target-radius 0.025 --speed 0.5 --duration 1 "
      "--dot-interval 0.004");
  Recording recording{.tracks = {{}, {}}};
  for (const Snapshot& moment : Trajectory(sweep.setup, 0.03).at(sweep.dots.times())) {
    recording.tracks[0].marks.push_back({moment.time, moment.striker.position});
    recording.tracks[1].marks.push_back({moment.time, moment.target.position});
  }
  EXPECT_EQ(measure(recording, "", {}).outcome, MeasuredOutcome::Stuck);
}

TEST(Motions, ATiltedCameraIsNamedAndCornersRemoveIt) {
  const auto seen = [](Vec2 at) { return Vec2{at.x, 0.87 * at.y} / (1 + 0.6 * at.y); };
  const Synthetic shot{.noise = 1e-4, .restitution = 0.9};
  Recording recording = shot.tracks();
  for (Track& track : recording.tracks) {
    for (TrackPoint& mark : track.marks) mark.position = seen(mark.position);
  }
  EXPECT_THAT(measure(recording, "", {}).warnings(), Contains(HasSubstr("camera")));
  const SeenRectangle sheet{{seen({0, 0.21}), seen({0.297, 0.21}), seen({0.297, 0}), seen({0, 0})},
                            {0.297, 0.21}};
  const Measurement flat = measure(withoutPerspective(recording, sheet), "", {1, 1, 0.05});
  EXPECT_NEAR(flat.separation.value().angle.degrees(), shot.separation(), 0.2);
  EXPECT_THAT(flat.warnings(), IsEmpty());
}

TEST(Motions, TheCoinsSceneSlidesAsFarAsTheoryGives) {
  const locus::Setup coins =
      sweepGiven(
          "--contact rigid --table-friction 0.25 --speed 1 --radius 0.01 --target-radius 0.01")
          .setup;
  const Snapshot end = Trajectory(coins, 0).at(10);
  EXPECT_NEAR(end.target.position.x, 1 / (2 * 0.25 * 9.81), 1e-12);
  EXPECT_EQ(end.target.velocity, Vec2{});
}

class Recorded : public testing::Test {
protected:
  void SetUp() override {
    // The target goes on to hit a third ball head-on.
    shell.write("three.toml", R"(contact = "rigid"
      restitution = 0.8
      duration = 1.5
      dot_interval = 0.02
      ball = [{ position = [-0.3, 0.03], velocity = [0.6, 0], radius = 0.03 },
              { position = [0, 0], radius = 0.03 }, { position = [0.2598, -0.15], radius = 0.03 }])");
    shell("locus run three.toml --format csv | cut -d, -f1-4 >three.csv");
  }
  [[nodiscard]] nlohmann::json shots(const std::string& words) const {
    return nlohmann::json::parse(shell("locus measure --format json " + words))["shots"];
  }

  Workspace shell;
  DesktopHost host{shell.path()};
};

TEST_F(Recorded, EveryHitIsListedAndCanBeChosen) {
  EXPECT_THAT(shell("locus track three.csv -o tracks.csv"),
              AllOf(HasSubstr("--hit 1"), HasSubstr("--hit 2")));
  const nlohmann::json all = shots("three.csv --hit all");
  ASSERT_EQ(all.size(), 2);
  EXPECT_NEAR(all[0]["separation_deg"].get<double>(), 80.17, 0.01);
  EXPECT_EQ(all[1]["outcome"], "head-on");
  for (const char* second : {"three.csv --hit 2", "three.csv --pucks 1,2", "tracks.csv --hit 2",
                             "three.csv --between 0.6,2"})
    EXPECT_NEAR(shots(second)[0]["hit_time"].get<double>(), all[1]["hit_time"].get<double>(), 1e-4)
        << second;
  EXPECT_THAT(shell.run("locus measure three.csv --hit 3").err, HasSubstr("from 1 to 2"));
}

TEST_F(Recorded, HitsAreFoundToTheEndOrRefused) {
  shell("locus run " LOCUS_SOURCE_DIR
        "/tests/physics/scenes/ten-pucks.toml -o ten.csv "
        "--duration 50 --collisions hits.csv");
  const auto found = nlohmann::json::parse(shell("locus track ten.csv --format json"))["hits"];
  EXPECT_GT(found.size(), 0.8 * std::stod(shell("cut -d, -f3 hits.csv | grep -c '^[0-9]'")));
  EXPECT_GT(found.back()["time"].get<double>(), 48);
  shell("sed s/10$/40/ " LOCUS_SOURCE_DIR
        "/tests/physics/scenes/ten-pucks.toml >forty.toml; "
        "locus run forty.toml --duration 2 -o forty.csv");
  EXPECT_THAT(shell.run("locus track forty.csv").err, HasSubstr("limit of 32"));
}

TEST_F(Recorded, NoInputIsWrittenOver) {
  shell("locus scenes pucks >model.toml; cp model.toml 1.png; cp model.toml a-key.pdf");
  for (const char* words :
       {"measure three.csv --model model.toml -o model.toml", "track three.csv -o ./three.csv",
        "export 1.png --count 3 -o %d.png", "worksheet a-key.pdf -o a.pdf",
        "run three.toml --collisions three.toml"})
    EXPECT_THAT(shell.run(std::string("locus ") + words).err, HasSubstr("also the input")) << words;
  shell("cmp model.toml 1.png; cmp model.toml a-key.pdf; locus sweep model.toml");
}

TEST_F(Recorded, TheTracksAreDrawnWhereThereIsNoHit) {
  EXPECT_EQ(shell.run("locus measure three.csv --between 0,0.2 --figure tracks -o t.svg").status,
            2);
  EXPECT_THAT(shell.read("t.svg"), HasSubstr("<path"));
}

TEST_F(Recorded, TheLabKeepsWhatItWasToldAndItsCommandAgrees) {
  Viewer viewer = viewerOf("", host);
  viewer.openFiles({shell.path() / "three.csv"});
  viewer.set("striker-mass", "28,7");
  viewer.set("target-mass", "28.7");
  viewer.set("simulate", "");
  viewer.set("restitution", "0.5");
  viewer.set("reset", "");
  EXPECT_THAT(viewer.lab().command().value(),
              AllOf(HasSubstr("0=28.7,1=28.7"), HasSubstr("--restitution 0.5")));
  viewer.act(Action::SavePicture);
  viewer.set("save-csv", "");
  shell("mv locus.png saved.png; " + viewer.commandToCopy().value() + " --format csv >table.csv");
  shell("cmp table.csv locus.csv; cmp saved.png locus.png");
}

TEST_F(Recorded, AQuestionIsAnsweredByPointing) {
  shell.write("bare.csv", "a,b,c,d,e\n" + Synthetic{.restitution = 0.8}.rows());
  shell("(echo x1,y1,x2,y2; tail -n +2 bare.csv | cut -d, -f2-) >untimed.csv");
  Viewer viewer = viewerOf("", host);
  viewer.openFiles({shell.path() / "untimed.csv"});
  EXPECT_EQ(controlOf(viewer, "fps").value().panel, Panel::Verdict);
  viewer.set("save-csv", "");
  EXPECT_THAT(messagesOf(viewer), HasSubstr("Not saved"));
  viewer.set("fps", "60");
  EXPECT_THAT(viewer.title(), HasSubstr("separation 80.2"));
  viewer.openFiles({shell.path() / "bare.csv"});
  for (const auto& [id, column] : {std::pair{"column-1", "1: a"},
                                   {"column-2", "2: b"},
                                   {"column-3", "3: c"},
                                   {"column-4", "4: d"},
                                   {"column-5", "5: e"}})
    viewer.set(id, column);
  EXPECT_THAT(viewer.title(), AllOf(HasSubstr("bare.csv"), HasSubstr("separation 80.2")));
}

}  // namespace
}  // namespace locus::test
