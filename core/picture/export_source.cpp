#include "core/picture/export_source.hpp"

#include "core/base/language.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/base/unicode.hpp"
#include "core/picture/figures/table_drawing.hpp"
#include "core/picture/figures/world_figures.hpp"
#include "core/picture/picture_settings.hpp"
#include "core/scene/file/scene_writer.hpp"
#include "core/scene/resolve/physics_settings.hpp"
#include "core/scene/resolve/sweep_settings.hpp"
#include "core/scene/settings/setting_lists.hpp"
#include "core/scene/settings/setting_text.hpp"

namespace locus {
namespace {

Film tableFilm(const std::shared_ptr<const TableLoci>& loci, const Appearance& look) {
  return {loci->loci.front().shots.size(),
          [loci, look](std::size_t i) {
            const TableOutcome& shot = loci->loci.front().shots[i];
            const World world = loci->sweep.worldAt(shot.value);
            const double duration =
                greater(shot.restTime.value_or(usualSceneDuration), limits::smallest);
            WorldRun run(world, {duration, duration / usualDots}, {});
            run.seek(duration, [](double) {});
            return FilmFrame{drawWorld(run, look, {.loci = loci}),
                             tableSentence(run, loci.get(), look.units)};
          },
          tr(loci->sweep.varied->label)};
}

}  // namespace

Cursor cursorOf(const Settings& settings, const Sweep& sweep) {
  if (sweep.variation)
    return {sweep.variation->offset, settings.time.value, shownValue(settings, *sweep.variation)};
  const EvenRange& offsets = sweep.offsets;
  const Setup& setup = sweep.setup;
  // A force at a distance has its own range, which is seldom a round number.
  const double halfBall =
      setup.material.actsAtDistance() ? rounded(setup.range() / 2, 2) : setup.reach() / 2;
  const bool within = offsets.from <= halfBall && halfBall <= offsets.to;
  return {settings.offset.value.value_or(within ? halfBall : offsets[offsets.count * 4 / 5]),
          settings.time.value};
}

ExportSource sweepSource(const SweepResults& results, const Settings& settings) {
  const Cursor cursor = cursorOf(settings, results.sweep());
  const Appearance look = makeAppearance(settings);
  const auto wholeSweep = [&results, settings, cursor, look](CursorFrame cursorFrame) {
    if (static_cast<double>(results.sweep().values().count) > limits::frames) {
      failAt(settings.step.given ? settings.step.place : settings.count.place,
             "{} shots would be as many frames; at most {} are allowed",
             results.sweep().values().count, limits::frames);
    }
    if (settings.frames.given) {
      fail("{} is for one shot in time; a sweep has one frame per shot, so use --count",
           settings.frames.place);
    }
    return sweepFilm(results, cursor, look, cursorFrame);
  };
  // With a variation the offset picks no shot, so only a number of frames asks for one shot in
  // time.
  const bool inTime = look.figure->extent == Extent::Contact ||
                      (results.sweep().variation ? settings.frames.given : settings.offset.given);
  const auto animation = [&results, inTime, cursor, frames = *settings.frames, look, wholeSweep] {
    return inTime ? shotFilm(results, cursor, frames, look) : wholeSweep(CursorFrame::Omitted);
  };
  const auto replay = [settings, inTime, animation, wholeSweep] {
    return inTime && settings.frames.given
               ? animation()
               : wholeSweep(settings.offset.given ? CursorFrame::Added : CursorFrame::Omitted);
  };
  // A compared case derives its own values, so stating those of this case would change it.
  Settings all = withoutAnswers(settings);
  if (results.sweep().comparisons.empty())
    all = overridden(explicitSettings(results.sweep(), settings), all);
  if (settings.step.given) all.to = settings.to;  // With a step, the end is not the last shot.
  all.figure.given = all.size.given = all.theme.given = true;
  return {[&results, cursor, look] { return drawFigure(results, cursor, look); }, animation, replay,
          "locus export" + asFlags(all)};
}

ExportSource worldSource(WorldRun& run, const Scene& scene, const TimeCallback& onTime,
                         const std::shared_ptr<const TableLoci>& loci) {
  const Settings& settings = scene.settings;
  const double end = settings.time.value.value_or(run.duration());
  if (end > run.duration()) {
    failAt(settings.time.place, "{} is after the run ends at {}; raise --duration", end,
           run.duration());
  }
  const Appearance look = makeAppearance(settings);
  const auto pictureAt = [&run, onTime, look, loci](double time) {
    run.seek(time, onTime);
    return drawWorld(run, look, {.loci = loci});
  };
  const EvenRange times{0, end, *settings.frames};
  const auto film = [pictureAt, times, look, loci = settings.frames.given ? nullptr : loci] {
    if (loci) return tableFilm(loci, look);
    return Film{times.count,
                [pictureAt, times](std::size_t i) {
                  return FilmFrame{pictureAt(times[i]), tr("time {time}", rough(times[i], 4))};
                },
                tr("Time")};
  };
  return {[pictureAt, end] { return pictureAt(end); }, film, film, provenanceOf(scene)};
}

Settings withoutAnswers(Settings settings) {
  if (hidesAnswer(settings)) unset(settings, {&Settings::note});
  return settings;
}

std::string provenanceOf(Scene scene) {
  scene.settings = withoutAnswers(scene.settings);
  constexpr std::size_t mostMembers = 200;
  if (scene.members.size() <= mostMembers) return writeScene(scene);
  return "locus export " + shellWord(printable(scene.name)) + asFlags(scene.settings);
}

}  // namespace locus
