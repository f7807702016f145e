#include "app/viewer/scene_lab.hpp"

#include <algorithm>
#include <array>
#include <chrono>

#include "core/picture/draw/labels.hpp"
#include "core/picture/export_source.hpp"
#include "core/scene/resolve/crowd.hpp"
#include "core/scene/resolve/physics_settings.hpp"
#include "core/scene/resolve/picture_settings.hpp"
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

SceneLab::SceneLab(const Scene& scene, const Host& host)
    : Lab(scene.settings), host_(&host), original_(scene) {
  checkWorldPicture(scene.settings);
  setWarnings(start(scene));
  extent_ = framingOf(*recording_);
  if (hidesAnswer(scene.settings)) Lab::setPlaying(false);
  if (scene.settings.time.given) scrub(*scene.settings.time);
}

Warnings SceneLab::start(Scene scene) {
  Warnings warnings;
  auto experiment = std::make_unique<Experiment>(makeExperiment(scene, warnings));
  recording_ =
      std::make_unique<Recording>(experiment->world, experiment->dots, makeThreads(scene.settings));
  experiment_ = std::move(experiment);
  scene_ = std::move(scene);
  goal_ = 0;
  timeLeft_ = {};
  longWait_.reset();
  return warnings;
}

Warnings SceneLab::adopt(const Settings& settings) {
  Scene changed = scene_;
  changed.settings = settings;
  Warnings warnings = start(changed);
  unsaved_ = true;
  return warnings;
}

Warnings SceneLab::warnings() const {
  Warnings all = Lab::warnings();
  for (std::string& warning : recording_->warnings()) all.push_back(std::move(warning));
  if (longWait_)
    all.push_back("this scene is slow to simulate: at its present rate the rest of it will take " +
                  *longWait_);
  return all;
}

bool SceneLab::deselect() {
  const bool any = selected_ || selectedWall_;
  selected_ = selectedWall_ = std::nullopt;
  release();
  return any;
}

void SceneLab::restore(const Scene& scene) {
  const bool sameThings = scene.members.size() == scene_.members.size() &&
                          scene.walls.segments.size() == scene_.walls.segments.size();
  if (!sameThings) deselect();
  scene_ = scene;
  edited_ = true;
}

void SceneLab::select(std::size_t ball) {
  selectedWall_.reset();
  selected_ = ball;
  whenSelected_ = selectedBall().value_or(Ball{});
}

void SceneLab::reset() {
  deselect();
  edited_ = false;
  start(original_);
  Lab::reset();
  markSaved();
}

std::vector<Ball> SceneLab::ballsNow() const {
  const World& world = recording_->world();
  std::vector<Ball> balls = world.balls;
  for (std::size_t i = 0; i < balls.size(); ++i) balls[i].start = recording_->motions()[i];
  return balls;
}

bool SceneLab::replaceBalls(const std::vector<Ball>& balls) {
  Scene changed{.name = scene_.name, .gravity = scene_.gravity, .walls = scene_.walls};
  for (const Ball& ball : balls) changed.members.push_back({ball, {}});
  return replaceScene(std::move(changed));
}

bool SceneLab::replaceScene(Scene changed) {
  setPlaying(false);
  changed.settings = settings();
  try {
    if (changed.members.empty()) fail("a scene needs at least one ball");
    setWarnings(start(std::move(changed)));
    setProblem("");
    edited_ = unsaved_ = true;
    noteEdit();
    return true;
  } catch (const Error& error) {
    setProblem(error.what());
    return false;
  }
}

std::optional<Ball> SceneLab::selectedBall() const {
  if (!selected_) return std::nullopt;
  Ball ball = recording_->world().balls[*selected_];
  ball.start = recording_->motions()[*selected_];
  return ball;
}

void SceneLab::changeSelected(const Ball& ball) {
  if (!selected_) return;
  std::vector<Ball> balls = ballsNow();
  Ball& changed = balls[*selected_] = ball;
  if (ball.fixed) changed.start = {ball.start.position, {}};
  if (scene_.walls.box && !ball.fixed) {
    changed.start.position = scene_.walls.box->grown(-ball.radius).clamp(ball.start.position);
  }
  replaceBalls(balls);
}

void SceneLab::removeSelected() {
  if (!selected_) return;
  std::vector<Ball> balls = ballsNow();
  // The later balls get new numbers, but must keep the styles that went with the old ones.
  for (std::size_t i = *selected_ + 1; i < balls.size(); ++i) balls[i].style = styleOf(balls[i], i);
  balls.erase(balls.begin() + static_cast<std::ptrdiff_t>(*selected_));
  if (replaceBalls(balls)) selected_.reset();
  hold_.reset();
}

void SceneLab::addBall() {
  std::vector<Ball> balls = ballsNow();
  const Ball like = selectedBall().value_or(balls.front());
  const Crowd one{.count = 1,
                  .seed = balls.size(),
                  .radius = {like.radius, like.radius},
                  .mass = {like.mass, like.mass}};
  try {
    const Rect room = scene_.walls.box.value_or(framingOf(*recording_).grown(2 * like.radius));
    balls.push_back(placeCrowd(one, room, PlacedBalls(balls), scene_.walls, "").front());
  } catch (const Error&) {
    setProblem("there is no room for another ball of this size");
    return;
  }
  std::array<std::size_t, styleCount> uses{};
  for (std::size_t i = 0; i + 1 < balls.size(); ++i) ++uses.at(styleOf(balls[i], i));
  balls.back().style = std::ranges::min_element(uses) - uses.begin();
  if (replaceBalls(balls)) select(balls.size() - 1);
}

void SceneLab::scrub(double time) {
  setPlaying(false);
  goal_ = std::clamp(time, 0.0, recording_->duration());
  catchUp();
}

bool SceneLab::catchUp() {
  if (goal_ == recording_->time()) return false;
  const double deadline = host_->seconds() + workPerFrame;
  try {
    recording_->seek(goal_, [&](double) {
      if (host_->seconds() > deadline) throw OutOfTime();
    });
    timeLeft_ = {};
    longWait_.reset();
  } catch (const OutOfTime&) {
    longWait_ = timeLeft_.update(host_->seconds(), recording_->time() / recording_->duration());
    if (playing()) goal_ = recording_->time();
  } catch (const Error& error) {
    goal_ = 0;
    if (dynamic_cast<const TooSoft*>(&error) != nullptr && !settings().stiffness.automatic) {
      undoably("", [this] { stiffen(); });
    } else {
      setProblem(error.what());
      setPlaying(false);
    }
  }
  return true;
}

void SceneLab::setPlaying(bool playing) {
  timeLeft_ = {};
  if (playing && goal_ >= recording_->duration()) restart();
  Lab::setPlaying(playing);
}

bool SceneLab::advance(double seconds) {
  if (playing()) {
    goal_ = lesser(goal_ + seconds * *settings().pace, recording_->duration());
    if (goal_ == recording_->duration()) setPlaying(false);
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
  if (hold_) return hold_->overlay;
  return {selected_, wallHold_ ? std::optional(wallHold_->framing) : std::nullopt,
          playing() && !selected_ ? 0 : arrowTimeFor(*recording_), selectedWall_};
}

Picture SceneLab::picture(const Appearance& look) const {
  return drawWorld(*recording_, look, overlay());
}

std::vector<Figure> SceneLab::sideFigures() const {
  return {*settings().figure == Figure::Energy ? Figure::Shot : Figure::Energy};
}

bool SceneLab::grab(Vec2 point, double slack) {
  if (!allows(settings(), ControlGroup::Edit) || hidesAnswer(settings())) return false;
  const double arrowTime = arrowTimeFor(*recording_);
  const auto hold = [&](Vec2 Motion::* part, Vec2 grip) {
    setPlaying(false);
    hold_ = Hold{part, grip, {selected_, framingOf(*recording_), arrowTime}};
    return true;
  };
  if (const std::optional<Ball> ball = selectedBall(); ball && ball->start.velocity != Vec2{}) {
    if (length(ball->start.after(arrowTime).position - point) < 2 * slack)
      return hold(&Motion::velocity, {});
  }
  selected_.reset();
  double nearest = infinity;
  for (std::size_t i = 0; i < recording_->motions().size(); ++i) {
    const double distance = length(recording_->motions()[i].position - point);
    if (distance > recording_->world().balls[i].radius + slack || distance > nearest) continue;
    nearest = distance;
    select(i);
  }
  return selected_ ? hold(&Motion::position, point - recording_->motions()[*selected_].position)
                   : grabWall(point, slack);
}

void SceneLab::drag(Vec2 point) {
  if (wallHold_) dragWall(point);
  std::optional<Ball> ball = selectedBall();
  if (!hold_ || !ball) return;
  const Vec2 value = hold_->part == &Motion::position
                         ? point - hold_->grip
                         : (point - ball->start.position) / hold_->overlay.arrowTime;
  // Five digits are finer than a pointer, and keep a saved file readable.
  const auto tidy = [](double number) { return parseNumber(rough(number, 5)).value_or(number); };
  ball->start.*hold_->part = {tidy(value.x), tidy(value.y)};
  changeSelected(*ball);
}

std::string SceneLab::status() const {
  const std::string name = scene_.name + (edited_ ? ", edited" : "");
  return playing() ? name : fmt::format("{}, time {}", name, rough(recording_->time(), 4));
}

std::optional<Scene> SceneLab::scene() const {
  Scene saved = scene_;
  saved.settings = settings();
  return saved;
}

std::optional<std::string> SceneLab::command() const {
  if (edited_) return std::nullopt;
  Settings here = settings();
  here.time.set(recording_->time());
  return "locus export " + shellWord(scene_.name) + asFlags(here);
}

std::string SceneLab::provenance() const {
  Scene here = scene_;
  here.settings = settings();
  here.settings.time.set(recording_->time());
  return provenanceOf(here);
}

std::string SceneLab::description() const {
  if (hidesAnswer(settings())) return "What will the balls do? Only the start is shown.";
  return fmt::format("At time {} the energy is {}. Settings: {}.", numberLabel(recording_->time()),
                     numberLabel(recording_->energies().back().invariants.energy(), 6),
                     worldCaption(recording_->world()));
}

Settings SceneLab::shownSettings() const {
  Settings here = settings();
  here.time = defaultSettings().time;
  if (!playing()) here.time.set(goal_);
  return here;
}

void SceneLab::writeCsv(TextSink& out) const {
  writeTrajectories(out, *simulate(experiment_->world, makeThreads(settings())), *experiment_,
                    [](double) {});
}

}  // namespace locus
