#include <array>
#include <cmath>
#include <filesystem>
#include <tuple>

#include "core/math/random.hpp"
#include "core/shot/trajectory.hpp"
#include "core/tracks/measured_files.hpp"
#include "tests/support/given.hpp"
#include "tests/support/synthetic.hpp"
#include "tests/support/workspace.hpp"

namespace locus::test {
namespace {

TEST(Measurement, ChargesEachCauseAloneWithTheWholeShortfall) {
  const std::array<Synthetic, 4> shots{{{.massRatio = 0.7},
                                        {.restitution = 0.8},
                                        {.targetVelocity = {0.01, 0.03}},
                                        {.friction = 0.06}}};
  for (std::size_t cause = 0; cause < shots.size(); ++cause) {
    for (const double cut : {30.0, -50.0}) {
      Synthetic shot = shots.at(cause);
      shot.cut = cut;
      const Measurement result = shot.measured();
      ASSERT_GT(abs(90 - shot.separation()), 0.5);
      EXPECT_NEAR(result.cut.degrees(), cut, 1e-6);
      EXPECT_NEAR(result.restitution, shot.restitution, 1e-8);
      EXPECT_NEAR(result.collision.time, 1, 1e-8);
      const Shortfall shares = result.separation.value().shortfall;
      for (std::size_t i = 0; i < shares.size(); ++i) {
        EXPECT_NEAR(shares.at(i).shortfall.value().degrees(),
                    i == cause ? 90 - shot.separation() : 0, 1e-6)
            << cause << i;
      }
    }
  }
}

TEST(Measurement, TwoUncertaintiesCoverTheTruth95TimesIn100) {
  const std::vector<Synthetic> kinds{{.fps = 30, .noise = 1e-3},
                                     {.fps = 30, .noise = 2e-3, .flight = 0.8},
                                     {.fps = 30, .noise = 5e-4, .flight = 0.25},
                                     {.fps = 60, .noise = 1e-3, .drag = 0.5, .push = 1},
                                     {.fps = 30, .noise = 5e-4, .drag = 1.8},
                                     {.fps = 240, .noise = 3e-4, .friction = 0.05, .flight = 0.1},
                                     {.fps = 500, .noise = 3e-5, .drag = 0.3}};
  for (Synthetic shot : kinds) {
    Random random(5);
    constexpr int trials = 300;
    int covered = 0;
    double restitutionError = 0;
    for (shot.seed = 1; shot.seed <= trials; ++shot.seed) {
      shot.cut = random.between(15, 65) * (shot.seed % 2 == 0 ? 1 : -1);
      shot.restitution = random.between(0.6, 1);
      const Measurement result = shot.measured();
      const Separation found = result.separation.value();
      covered +=
          abs(found.angle.degrees() - shot.separation()) < 2 * found.uncertainty.degrees() ? 1 : 0;
      restitutionError += abs(result.restitution - shot.restitution) / trials;
    }
    // Three standard deviations of the count, either way.
    EXPECT_NEAR(100.0 * covered / trials, 95, 3.8)
        << shot.fps << " frames a second, noise " << shot.noise;
    EXPECT_LT(restitutionError, 0.06) << shot.fps << " frames a second, noise " << shot.noise;
  }
}

TEST(Measurement, FollowsPucksThatAreSpeedingUpOrSlowingDown) {
  const Synthetic shot{.fps = 200, .restitution = 0.75, .drag = 1, .push = 1.8};
  EXPECT_NEAR(shot.measured().restitution, 0.75, 1e-6);
}

TEST(Measurement, LeavesOutAndNamesAStrayMark) {
  const Synthetic shot{.fps = 30, .noise = 2e-4, .restitution = 0.8};
  for (std::size_t frame = 24; frame < 36; ++frame) {
    Recording file = shot.tracks();
    file.tracks[0].marks[frame].position += Vec2{0.004, -0.003};
    const Measurement result = measure(file, "", {});
    EXPECT_NEAR(result.separation.value().angle.degrees(), shot.separation(), 0.5) << frame;
    EXPECT_NEAR(result.restitution, 0.8, 0.06) << frame;
  }
}

TEST(Measurement, CopesWithMarksRoundedToPixels) {
  for (const double speed : {0.49, 0.6, 0.725}) {
    Recording file = Synthetic{.fps = 240, .speed = speed, .restitution = 0.8}.tracks();
    for (Track& track : file.tracks) {
      for (auto& [time, at] : track.marks) at = {std::round(1e3 * at.x), std::round(1e3 * at.y)};
    }
    EXPECT_NEAR(measure(file, "", {}).restitution, 0.8, 0.06) << speed;
  }
}

TEST(Measurement, EitherTrackMayBeTheStriker) {
  Recording file = Synthetic{.massRatio = 2}.tracks();
  std::swap(file.tracks[0], file.tracks[1]);
  const Measurement result = measure(file, "", {1, 2, {}});
  EXPECT_EQ(result.collision.balls[0].track, 1);
  EXPECT_NEAR(result.momentumChange, 0, 1e-9);
}

TEST(Measurement, SkipsTheFramesOfASoftContact) {
  const Sweep sweep = sweepGiven("--dot-interval 0.1 --duration 70");
  Recording file{.tracks = {{}, {}}};
  for (const Snapshot& moment : Trajectory(sweep.setup, 30).at(sweep.dots.times())) {
    file.tracks[0].marks.push_back({moment.time, moment.striker.position});
    file.tracks[1].marks.push_back({moment.time, moment.target.position});
  }
  const Measurement result = measure(file, "", {});
  EXPECT_NEAR(result.separation.value().angle.degrees(), 90, 1e-6);
  EXPECT_NEAR(result.restitution, 1, 1e-6);
}

TEST(Measurement, HandlesHeadOnStickingAndThinHits) {
  EXPECT_FALSE((Synthetic{.noise = 1e-4, .cut = 0}.measured().separation));
  EXPECT_NEAR(
      (Synthetic{.noise = 1e-4, .cut = 0, .restitution = 0, .flight = 2}.measured().restitution), 0,
      0.01);
  const Synthetic thin{.fps = 240, .noise = 1e-4, .cut = 80, .restitution = 0.7};
  EXPECT_NEAR(thin.measured().separation.value().angle.degrees(), thin.separation(), 1);
}

TEST(Measurement, GlidersThatRockOnTheirTrackStillHitHeadOn) {
  for (const double frequency : {6.0, 11.0, 17.0}) {
    const Synthetic shot{.fps = 500,
                         .noise = 1e-5,
                         .cut = 0,
                         .speed = 0.2,
                         .restitution = 0.9,
                         .targetVelocity = {-0.16, 0}};
    // The hit sets each marker swaying by 0.4 mm, so at first it crosses the track at 15 mm/s or
    // more.
    Recording file = shot.tracks();
    for (Track& track : file.tracks) {
      for (TrackPoint& mark : track.marks)
        mark.position.y +=
            4e-4 * Angle::fromDegrees(360 * frequency * greater(mark.time - 1, 0.0)).direction().y;
    }
    const Measurement result = measure(file, "", {});
    EXPECT_EQ(result.outcome, MeasuredOutcome::HeadOn) << frequency;
    EXPECT_NEAR(result.restitution, 0.9, 0.02) << frequency;
    // The shot conserves momentum along the track, but not for a target taken to be twice as heavy.
    const auto blamesMomentum = testing::Contains(HasSubstr("momentum"));
    EXPECT_THAT(result.warnings(), testing::Not(blamesMomentum)) << frequency;
    EXPECT_THAT(measure(file, "", {1, 2}).warnings(), blamesMomentum) << frequency;
  }
}

TEST(Measurement, NearlyCentralAndVeryThinHitsAreNotHeadOn) {
  for (const double cut : {2.0, 89.4}) {
    const Synthetic shot{.fps = 500, .cut = cut, .restitution = 0.8};
    EXPECT_NEAR(shot.measured().separation.value().angle.degrees(), shot.separation(), 0.01) << cut;
  }
}

TEST(Measurement, WarnsOfWhatCannotBe) {
  const auto warnings = [](const Synthetic& shot, const Pucks& pucks) {
    return measure(shot.tracks(), "", pucks).warnings();
  };
  EXPECT_THAT(warnings({.noise = 2e-4}, {1, 1, 0.05}), IsEmpty());
  EXPECT_THAT(warnings({.massRatio = 2}, {}),
              ElementsAre(AllOf(HasSubstr("momentum"), HasSubstr("is 2 times"))));
  EXPECT_THAT(warnings({.restitution = 1.2}, {}),
              ElementsAre(HasSubstr("restitution of 1.2 cannot be"), HasSubstr("energy rises")));
  EXPECT_THAT(warnings({}, {1, 1, 0.04}), ElementsAre(HasSubstr("never touch")));
}

TEST(Measurement, AMissOrAWallIsNoCollision) {
  for (std::uint64_t seed = 1; seed <= 50; ++seed) {
    // With no impulse the striker passes, meets its wall and passes again.
    const Synthetic miss{.fps = 30, .noise = 1e-3, .cut = 90, .flight = 0.3, .seed = seed};
    EXPECT_THAT(refusal([&] { static_cast<void>(miss.measured()); }), HasSubstr("no collision"));
  }
}

TEST(Measurement, AgreesWithPublishedAirTableRecordings) {
  const std::filesystem::path folder = LOCUS_SOURCE_DIR "/../shared/lab-data";
  if (!std::filesystem::exists(folder))
    GTEST_SKIP() << "the recordings are not beside this checkout";
  const auto measured = [&](int number) {
    const std::array<std::string, 1> paths{folder / fmt::format("Measurement{}.tsv.csv", number)};
    return measure(readTracks(contents(paths[0]), "", {.fps = 500}), "", {1, 1, 0.05});
  };
  for (const auto& [number, striker, separation, restitution] :
       std::vector<std::tuple<int, std::size_t, double, double>>{{38, 0, 72.8, 0.79},
                                                                 {100, 1, 63.0, 0.74},
                                                                 {128, 1, 66.4, 0.72},
                                                                 {158, 1, 62.3, 0.78},
                                                                 {170, 0, 35.2, 0.70}}) {
    const Measurement result = measured(number);
    EXPECT_EQ(result.collision.balls[0].track, striker);
    EXPECT_NEAR(result.separation.value().angle.degrees(), separation, 0.5) << number;
    EXPECT_NEAR(result.restitution, restitution, 0.03) << number;
  }
  EXPECT_NEAR(measured(52).separation.value().angle.degrees(), 52.7, 2.5);
  EXPECT_THAT(refusal([&] { measured(124); }), Not(IsEmpty()));
  EXPECT_THAT(measured(114).warnings(), testing::Contains(HasSubstr("never touch")));
}

TEST(Measurement, AgreesWithPublishedMotionCaptureAndWorkbooks) {
  const std::filesystem::path folder = LOCUS_SOURCE_DIR "/../shared/lab-data";
  if (!std::filesystem::exists(folder))
    GTEST_SKIP() << "the recordings are not beside this checkout";
  using enum MeasuredOutcome;
  struct Published {
    std::string name;
    MeasuredOutcome outcome;
    std::optional<double> restitution;
    std::optional<double> separation = {};
  };
  for (const auto& [name, outcome, restitution, separation] :
       std::vector<Published>{{"S6rm_v14-6g_h27-7g.tsv", Scattered, 0.93, 60.7},
                              {"S6rm_v27-7g_h82-4g.tsv", Scattered, 0.52, 35.0},
                              {"S7e_v27-7g_h31-6g.tsv", Scattered, 0.95, 105},
                              {"S9rmm_v14-6g_h22-9g.tsv", Scattered, 0.28, 62.8},
                              {"S9rmm_v5-9g_h14-6g.tsv", Scattered, 0.85, 66},
                              {"S5rm_v82-1g5-2cm1-1cm_h82-4g5-2cm1-1cm_6.tsv", Stuck, 0},
                              {"S10rmm_v28-3g_h28-3g_1.tsv", Stuck, 0},
                              {"S10rmm_v82-2g_h43-3g_1.tsv", Stuck, 0},
                              {"1De_v75-7g_h62-1g_1.tsv", HeadOn, 0.90},
                              {"1De_v23-1g_h62-1g_2.tsv", HeadOn, 0.91},
                              {"1Drm_v60_9g_h23-3g_1.tsv", HeadOn, {}},
                              {"Semana.6.2.xlsx", Stuck, 0},
                              {"Semana.7.1.xlsx", Scattered, 0.42, 180}}) {
    SCOPED_TRACE(name);
    const char* kind = name.ends_with("xlsx") ? "workbooks" : "motion-capture";
    const Measurement result = measure(readTracks(contents(folder / kind / name), "", {}), "", {});
    EXPECT_EQ(result.outcome, outcome);
    // The expected values come from straight-line fits, which are good to these tolerances.
    if (restitution) {
      EXPECT_NEAR(result.restitution, *restitution, 0.06);
    }
    if (separation) {
      EXPECT_NEAR(result.separation.value().angle.degrees(), *separation, 2.5);
    }
  }
}

TEST(Measurement, TheUncertaintyStillCoversTheTruthWithVeryFewFrames) {
  Synthetic shot{.fps = 30, .noise = 1e-4};
  constexpr int trials = 1000;
  int covered = 0;
  for (shot.seed = 1; shot.seed <= trials; ++shot.seed) {
    Recording file = shot.tracks();
    for (Track& track : file.tracks)
      std::erase_if(track.marks,
                    [](const TrackPoint& point) { return abs(point.time - 1) > 0.17; });
    const Separation found = measure(file, "", {}).separation.value();
    covered += abs(found.angle.degrees() - 90) < 2 * found.uncertainty.degrees() ? 1 : 0;
  }
  EXPECT_GT(100.0 * covered / trials, 93);
}

}  // namespace
}  // namespace locus::test
