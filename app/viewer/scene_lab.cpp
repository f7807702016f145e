#include "app/viewer/scene_lab.hpp"

#include <algorithm>
#include <array>
#include <chrono>

#include "core/picture/draw/labels.hpp"
#include "core/picture/export_source.hpp"
#include "core/picture/figures/table_drawing.hpp"
#include "core/picture/picture_settings.hpp"
#include "core/scene/resolve/physics_settings.hpp"
#include "core/scene/resolve/sweep_settings.hpp"
#include "core/scene/settings/setting_lists.hpp"
#include "core/scene/settings/setting_text.hpp"
#include "core/tables/result_tables.hpp"

namespace locus {
namespace {

/// Seconds of simulation between two frames. A heavy scene slows down rather than freezing.
constexpr double workPerFrame = 0.03;
struct OutOfTime : std::exception {};

constexpr double stepsPerSecond = 25;

}  // namespace

SceneLab::SceneLab(const Scene& scene, const Host& host) : Lab(scene), host_(&host) {
  open();
  if (loci_) Lab::setPlaying(false);
}

Warnings SceneLab::adopt(const Scene& scene) {
  Warnings warnings;
  auto experiment = std::make_unique<Experiment>(makeExperiment(scene, warnings));
  const World& world = experiment->world;
  const auto loci = experiment->sweep ? makeTableLoci(scene, *experiment->sweep) : nullptr;
  run_ = std::make_unique<WorldRun>(world, experiment->dots, makeThreads(scene.settings));
  if (!experiment_) {
    extent_ = framingOf(*run_);
  } else {
    // Numbers shift when one is added or removed, so the selection would pass to another.
    if (world.balls.size() != experiment_->world.balls.size()) selected_.reset();
    if (world.walls.segments.size() != experiment_->world.walls.segments.size())
      selectedWall_.reset();
  }
  experiment_ = std::move(experiment);
  loci_ = loci;
  edited_ = !scene.hasSameThings(original());
  goal_ = 0;
  timeLeft_ = {};
  longWait_.reset();
  return warnings;
}

void SceneLab::pointAt(const Settings& settings) {
  if (hidesAnswer(settings)) setPlaying(false);
  if (settings.time.given) scrub(*settings.time);
}

Warnings SceneLab::warnings() const {
  Warnings all = Lab::warnings();
  for (std::string& warning : run_->warnings()) all.push_back(std::move(warning));
  if (longWait_)
    all.push_back(
        tr("this scene is slow to simulate: at its present rate the rest of it will take {time}",
           *longWait_));
  return all;
}

void SceneLab::scrub(double time) {
  setPlaying(false);
  goal_ = std::clamp(time, 0.0, run_->duration());
  catchUp();
}

bool SceneLab::catchUp() {
  if (goal_ == run_->time()) return false;
  const double deadline = host_->seconds() + workPerFrame;
  try {
    run_->seek(goal_, [&](double) {
      if (host_->seconds() > deadline) throw OutOfTime();
    });
    timeLeft_ = {};
    longWait_.reset();
  } catch (const OutOfTime&) {
    longWait_ = timeLeft_.update(host_->seconds(), run_->time() / run_->duration());
    if (playing()) goal_ = run_->time();
  } catch (const Error& error) {
    goal_ = 0;
    if (dynamic_cast<const TooSoft*>(&error) != nullptr && !settings().stiffness.automatic) {
      try {
        takeStiffer(chosen());
      } catch (const Error& refusal) {
        setProblem(refusal.what());
      }
    } else {
      setProblem(error.what());
      setPlaying(false);
    }
  }
  return true;
}

void SceneLab::setPlaying(bool playing) {
  timeLeft_ = {};
  if (playing && goal_ >= run_->duration()) restart();
  Lab::setPlaying(playing);
}

bool SceneLab::advance(double seconds) {
  if (playing()) {
    goal_ = lesser(goal_ + seconds * *settings().pace, run_->duration());
    if (goal_ == run_->duration()) setPlaying(false);
  }
  return catchUp();
}

void SceneLab::step(Direction direction) {
  scrub(goal_ + static_cast<double>(direction) * *settings().pace / stepsPerSecond);
}

void SceneLab::restart() {
  goal_ = 0;
  catchUp();
}

EditorOverlay SceneLab::overlay() const {
  if (hold_)
    return {hold_->overlay.selected, hold_->overlay.framing, hold_->overlay.arrowTime, {}, loci_};
  return {selected_, wallHold_ ? std::optional(wallHold_->framing) : std::nullopt,
          (playing() || hasBed(run_->world())) && !selected_ ? 0 : arrowTimeFor(*run_),
          selectedWall_, loci_};
}

Picture SceneLab::picture(const Appearance& look) const {
  return drawWorld(*run_, look, overlay());
}

Figures SceneLab::sideFigures() const {
  Figures others = Lab::sideFigures();
  if (!loci_) std::erase(others, &figures::fan);
  return others;
}

std::string SceneLab::status() const {
  const std::string words = tr(name()) + (edited_ ? ", " + tr("edited") : "");
  return playing() ? words : words + ", " + tr("time {time}", rough(run_->time(), 4));
}

std::optional<std::string> SceneLab::command() const {
  if (edited_) return std::nullopt;
  Settings here = settings();
  here.time.set(run_->time());
  return "locus export " + shellWord(name()) + asFlags(here);
}

std::string SceneLab::provenance() const {
  Scene here = chosen();
  here.settings = settings();
  here.settings.time.set(run_->time());
  return provenanceOf(here);
}

std::string SceneLab::prompt() const {
  return hasBed(run_->world())
             ? tr("Drag on the cloth to aim, or drag a ball to move it. Then play.")
             : tr("Drag a ball to move it, or the tip of its arrow to launch it. Then play.");
}

std::string SceneLab::description() const {
  if (hidesAnswer(settings())) return tr("What will the balls do? Only the start is shown.");
  const std::string onTable = tableSentence(*run_, loci_.get(), makeAppearance(settings()).units);
  return (onTable.empty() ? "" : onTable + ". ") +
         tr("At time {time} the energy is {energy}.", numberLabel(run_->time()),
            numberLabel(run_->energies().back().invariants.energy(), 6)) +
         " " + tr("Settings: {list}.", worldCaption(run_->world()));
}

Settings SceneLab::shownSettings() const {
  Settings here = chosen().settings;
  if (!playing()) here.time.set(goal_);
  return here;
}

void SceneLab::writeCsv(TextSink& out) const {
  if (loci_)
    return writeTableShots(out, TableFormat::Csv, loci_->sweep, loci_->sweep.values, {},
                           noProgress);
  writeTrajectories(out, *simulate(experiment_->world, makeThreads(settings())), *experiment_,
                    [](double) {});
}

}  // namespace locus
