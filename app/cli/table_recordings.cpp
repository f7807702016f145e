#include "app/cli/table_recordings.hpp"

#include "app/cli/report.hpp"
#include "app/cli/tracks.hpp"
#include "core/base/text.hpp"
#include "core/math/quantile.hpp"
#include "core/output/still.hpp"
#include "core/picture/figures/table_drawing.hpp"
#include "core/picture/picture_settings.hpp"
#include "core/scene/file/scene_writer.hpp"
#include "core/scene/resolve/experiment.hpp"
#include "core/scene/settings/setting_text.hpp"
#include "core/scene/settings/tables.hpp"
#include "core/tracks/fit/table_fit.hpp"

namespace locus {
namespace {

World tableOf(const Scene& scene) {
  Warnings ignored;
  World world = makeExperiment(scene, ignored).world;
  if (!hasBed(world))
    fail("{} is a many-ball scene with no table; a model is a scene such as 'locus fit' writes",
         inQuotes(scene.name));
  return world;
}

/// A scene with the balls and the stroke of the first shot.
Scene sceneOf(Scene scene, const TableFit& fit) {
  for (std::size_t i = 0; i < tableKeys.size(); ++i)
    assign(scene.settings, specNamed(tableKeys.at(i), ""), rough(fit.values.at(i), 4), "");
  scene.members.clear();
  for (Ball ball : worldOf(fit.table, fit.fitted.front()).balls) {
    ball.start = {ball.start.position,
                  {rounded(ball.start.velocity.x, 5), rounded(ball.start.velocity.y, 5)},
                  rounded(ball.start.spin, 5)};
    if (ball.own->roll) ball.own.edit().roll = rounded(ball.own->roll.value_or(1), 5);
    scene.members.push_back({ball});
  }
  return scene;
}

Record recordOf(const TableFit& fit) {
  Record record{{"shots_fitted", fit.fitted.size()}};
  for (std::size_t i = 0; i < tableKeys.size(); ++i)
    record.push_back({std::string(tableKeys.at(i)), fit.values.at(i)});
  for (std::size_t i = 0; i < fit.misses.size(); ++i) {
    std::vector<double> misses = fit.misses.at(i);
    record.push_back({fmt::format("shots_tested_{}", i + 1), misses.size()});
    record.push_back({fmt::format("median_miss_after_{}", i + 1),
                      misses.empty() ? Cell() : quantileOf(misses, 0.5)});
  }
  return record;
}

}  // namespace

ExitStatus fitWholeTable(const Arguments& arguments, Report& report) {
  Scene scene;
  copySettings({&Settings::table, &Settings::cushionHeight}, arguments.settings, scene.settings);
  const StandardTable game = standardTableOf(scene.settings).value_or(StandardTable{});
  const double radius =
      arguments.settings.radius.given ? *arguments.settings.radius : game.ballRadius;
  scene.members = {{Ball{{game.bed / 2, {}}, radius, game.ballMass}}};
  const World table = tableOf(scene);

  std::vector<RecordedShot> shots;
  const RecordedFile* last = nullptr;
  for (const LabResults results = measureLab(readOperands(arguments, Strobes::Skipped));
       const ListedShot& one : results.list) {
    if (std::exchange(last, one.file.get()) == one.file.get()) continue;
    if (one.file->recording.tracks.empty()) throw Error(one.error);
    for (RecordedShot& shot : shotsOnTable(one.file->recording, one.file->name(), table))
      shots.push_back(std::move(shot));
  }
  if (shots.empty()) fail("no ball moves in these recordings");
  const TableFit fit = fitTable(table, shots);
  if (report.file) {
    const Appearance look = makeAppearance(arguments.settings);
    const std::string model = writeScene(sceneOf(scene, fit));
    report.file->commit(report.image
                            ? encodeStill(*report.image,
                                          predictionOnTable(fit.table, fit.fitted.front(), look),
                                          {look.title, model})
                            : model);
  }
  writeRecord(report.out, report.format, recordOf(fit));
  report.commit();
  return ExitStatus::Done;
}

Picture wholePrediction(const LabResults& results, const Scene& model, const Appearance& look) {
  const World table = tableOf(model);
  const ListedShot& first = results.list.front();
  Recording run = first.file->recording;
  if (run.tracks.empty()) throw Error(first.error);
  const std::size_t wanted = run.tracks[first.shot ? first.shot->collision.balls[0].track : 0].run;
  std::erase_if(run.tracks, [&](const Track& track) { return track.run != wanted; });
  std::vector<RecordedShot> shots = shotsOnTable(run, first.file->name(), table);
  if (shots.empty()) fail("no ball moves in these recordings");
  fitStroke(table, shots.front());
  return predictionOnTable(table, shots.front(), look);
}

}  // namespace locus
