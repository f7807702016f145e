#include "core/scene/lab/fitted_table.hpp"

#include "core/base/text.hpp"
#include "core/scene/resolve/experiment.hpp"
#include "core/scene/settings/setting_text.hpp"
#include "core/scene/settings/tables.hpp"

namespace locus {
namespace {

Scene withFit(Scene scene, const TableFit& fit) {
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

}  // namespace

World tableOf(const Scene& scene) {
  Warnings ignored;
  World world = makeExperiment(scene, ignored).world;
  if (!world.table || !world.table->bed)
    fail("{} is a many-ball scene with no table; a model is a scene such as 'locus fit' writes",
         inQuotes(scene.name));
  return world;
}

FittedTable fitTableTo(const LabResults& results, const Settings& settings) {
  Scene scene;
  copySettings({&Settings::table, &Settings::cushionHeight}, settings, scene.settings);
  const StandardTable game = standardTableOf(scene.settings).value_or(StandardTable{});
  const double radius = settings.radius.given ? *settings.radius : game.ballRadius;
  scene.members = {{Ball{{game.bed / 2, {}}, radius, game.ballMass}}};
  const World table = tableOf(scene);

  std::vector<RecordedShot> shots;
  const RecordedFile* last = nullptr;
  for (const ListedShot& one : results.list) {
    if (std::exchange(last, one.file.get()) == one.file.get()) continue;
    if (one.file->recording.tracks.empty()) throw Error(one.error);
    append(shots, shotsOnTable(one.file->recording, one.file->name(), table));
  }
  if (shots.empty()) fail("no ball moves in these recordings");
  const TableFit fit = fitTable(table, shots);
  return {fit, withFit(scene, fit)};
}

RecordedShot runOnTable(const ListedShot& listed, const World& table) {
  Recording run = listed.file->recording;
  if (run.tracks.empty()) throw Error(listed.error);
  const std::size_t wanted =
      run.tracks[listed.shot ? listed.shot->collision.balls[0].track : 0].run;
  std::erase_if(run.tracks, [&](const Track& track) { return track.run != wanted; });
  std::vector<RecordedShot> shots = shotsOnTable(run, listed.file->name(), table);
  if (shots.empty()) fail("no ball moves in these recordings");
  fitStroke(table, shots.front());
  return shots.front();
}

}  // namespace locus
