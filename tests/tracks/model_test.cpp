#include <nlohmann/json.hpp>

#include "app/cli/arguments.hpp"
#include "app/desktop_host.hpp"
#include "app/viewer/viewer.hpp"
#include "core/base/text.hpp"
#include "core/math/random.hpp"
#include "core/output/output_file.hpp"
#include "core/scene/resolve/recording_settings.hpp"
#include "core/tracks/fit/model_fit.hpp"
#include "core/tracks/fit/prediction.hpp"
#include "core/tracks/lab_report.hpp"
#include "core/tracks/measure/measurement.hpp"
#include "tests/support/given.hpp"
#include "tests/support/synthetic.hpp"
#include "tests/support/viewers.hpp"
#include "tests/support/workspace.hpp"

namespace locus::test {

namespace {

/// A recording of one simulated shot at 200 frames a second, with 0.05 mm of noise.
Recording recorded(const std::string& flags, double offset, Random& random) {
  const Sweep sweep = sweepGiven(
      "--radius 0.025 --target-radius 0.025 --speed 0.5 --distance 0.15 --duration 0.6 "
      "--dot-interval 0.005 " +
      flags);
  Recording file{.tracks = {{}, {}}};
  for (const Snapshot& balls : Trajectory(sweep.setup, offset).at(sweep.dots.times())) {
    for (const auto& [track, ball] : {std::pair{&file.tracks.front(), balls.striker},
                                      std::pair{&file.tracks.back(), balls.target}}) {
      const auto noise = [&] {
        return 5e-5 * (random.between(-1, 1) + random.between(-1, 1) + random.between(-1, 1));
      };
      track->marks.push_back({balls.time, ball.position + Vec2{noise(), noise()}});
      track->angles.push_back({balls.time, ball.angle + 20 * noise()});
    }
  }
  return file;
}

ModelFit fitted(const std::string& contact, std::uint64_t seed, double leastOffset = 0.005) {
  Random random(seed);
  std::vector<Measurement> shots;
  shots.reserve(12);
  for (int i = 0; i < 12; ++i)
    shots.push_back(measure(
        recorded(fmt::format("--contact rigid {} --spin {}", contact, random.between(-2, 2)),
                 EvenRange{leastOffset, 0.047, 12}[static_cast<std::size_t>(i)], random),
        "", {}));
  findArrivals(shots);
  return fitModel(shots);
}

TEST(Model, RecoversTheTrueValuesWithinItsErrors) {
  const ModelParameters truth{0.8, 0.3, 0.4};
  for (std::uint64_t seed = 1; seed <= 8; ++seed) {
    const ModelFit fit =
        fitted("--restitution 0.8 --friction 0.3 --tangential-restitution 0.4", seed);
    for (std::size_t i = 0; i < truth.size(); ++i)
      EXPECT_NEAR(fit.values.at(i), truth.at(i), 3 * fit.uncertainties.at(i).value_or(0))
          << seed << parameterKeys.at(i);
    EXPECT_LT(degrees(fit.medianMiss), 0.3);
  }
}

TEST(Model, APredictionUsesNothingFromAfterTheHit) {
  Measurement shot = Synthetic{.noise = 3e-4, .restitution = 0.8}.measured();
  const HitState whole = arrivalAt(shot.collision, 0.05).value();
  // The true hit is at time 1. All that was fitted to the later frames goes with them.
  Collision early{{.time = 1}};
  for (const std::size_t ball : {0U, 1U})
    early.balls.at(ball).marks = marksBetween({.marks = shot.collision.balls.at(ball).marks}, 0, 1);
  const HitState cut = arrivalAt(early, 0.05).value();
  EXPECT_EQ(cut.striker.position, whole.striker.position);
  EXPECT_EQ(cut.striker.incoming, whole.striker.incoming);
  EXPECT_NEAR(cut.time, 1, 2e-3);
}

TEST(Model, SaysWhatTheShotsDoNotFix) {
  const ModelFit sliding = fitted("--restitution 0.8 --friction 0.05", 1, 0.03);
  EXPECT_NEAR(sliding.values[1], 0.05, 0.005);
  EXPECT_THAT(sliding.warnings, ElementsAre(HasSubstr("do not fix tangential_restitution")));
}

TEST(Measurement, FitsOutsideALongContactAndMeasuresSpinAndMassesInFileOrder) {
  Random random(1);
  // The contact lasts some 14 frames, and an elastic one keeps the right angle.
  EXPECT_NEAR(measure(recorded("--stiffness 1000", 0.02, random), "", {})
                  .separation.value()
                  .angle.degrees(),
              90, 0.3);
  Recording file = recorded("--contact rigid --mass 3 --spin 7", 0.02, random);
  std::swap(file.tracks[0], file.tracks[1]);
  const Measurement shot = measure(
      file, "", makePucks(parseCommandLine({"measure", "--masses", "1,3"}).arguments.settings));
  EXPECT_THAT(shot.warnings(), IsEmpty());
  EXPECT_NEAR(puckStates(shot)[0].momentum[0].value, 1.5, 0.005);
  EXPECT_NEAR(shot.collision.balls[0].spinAfter.value().value, 7, 0.02);
}

TEST(Model, TheCommandsAndTheViewerGoFromRecordingsToASimulation) {
  const Workspace shell;
  for (const int cut : {20, 35, 50})
    shell.write(fmt::format("{}.csv", cut),
                Synthetic{.cut = 1.0 * cut, .restitution = 0.8, .friction = 0.05}.rows());
  shell.write("bad.csv", "nothing");
  const auto fit = nlohmann::json::parse(shell("locus fit *.csv --format json -o model.toml"));
  EXPECT_NEAR(fit["friction"].get<double>(), 0.05, 1e-3);
  EXPECT_EQ(fit["errors"].size(), 1);
  const auto shot = nlohmann::json::parse(
      shell("locus measure 35.csv --model model.toml --format json"))["shots"][0];
  EXPECT_NEAR(shot["predicted_separation_deg"].get<double>(), shot["separation_deg"].get<double>(),
              0.05);
  EXPECT_THAT(shell("locus measure ??.csv -o class.pdf >/dev/null; pdfinfo class.pdf"),
              testing::ContainsRegex("Pages: +[45]"));

  DesktopHost host;
  Viewer viewer = viewerOf("", host);
  viewer.openFiles(filesMatching(shell.path() / "??.csv"));
  viewer.set("simulate", "");
  EXPECT_NEAR(*viewer.lab().settings().restitution, 0.8, 1e-3);
  EXPECT_EQ(viewer.lab().subject(), Subject::Recordings);
}

TEST(Model, PredictsPublishedAirTableShotsThatItHasNotSeen) {
  const std::string folder = LOCUS_SOURCE_DIR "/../shared/lab-data";
  if (!std::filesystem::exists(folder))
    GTEST_SKIP() << "the recordings are not beside this checkout";
  const auto fit =
      nlohmann::json::parse(Workspace()("locus fit --fps 500 --masses 28.7,28.2 --format json " +
                                        shellWord(folder) + "/Measurement*.csv"));
  EXPECT_EQ(fit["shots"].size(), 30);
  EXPECT_LT(fit["median_miss_deg"].get<double>(), 2);
}

}  // namespace

}  // namespace locus::test
