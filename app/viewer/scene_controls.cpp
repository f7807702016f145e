#include <algorithm>
#include <array>
#include <map>

#include "app/viewer/scene_lab.hpp"
#include "core/scene/resolve/physics_settings.hpp"
#include "core/scene/resolve/sweep_settings.hpp"
#include "core/scene/settings/setting_text.hpp"

namespace locus {

bool SceneLab::offers(const SettingSpec& spec) const {
  using S = Settings;
  if (loci_ && (spec.topic == Topic::Offsets || spec.is(&Settings::compare))) return true;
  if (spec.panel == Panel::Offsets && !run_->world().table) return false;
  return spec.topic != Topic::Offsets && spec.topic != Topic::Shot &&
         spec.topic != Topic::Measuring &&
         !spec.is(&S::compare, &S::names, &S::guessStriker, &S::guessTarget, &S::frame, &S::fps,
                  &S::frames);
}

Settings SceneLab::derivedSettings() const {
  Settings derived = settings();
  derived.integrator.set(Verlet{});
  if (experiment_->usualStep > 0) derived.dt.set(experiment_->usualStep);
  derived.duration.set(settings().duration.given ? usualSceneDuration : run_->duration());
  derived.inertia.set(run_->world().inertia);
  derived.stiffness.set(run_->world().material.stiffness());
  derived.dotInterval.set(run_->duration() / usualDots);
  return derived;
}

void SceneLab::addOwnControls(Controls& controls) {
  for (Control& control : controls) {
    for (const std::string_view ofShots :
         {Precise::name, Sticky::name, InverseSquare::name, Dipole::name})
      std::erase(control.choices, ofShots);
    if (control.id == "table") control.set = [this](std::string_view name) { changeTable(name); };
    if (control.id == "table" && !run_->world().table) control.panel = Panel::Walls;
    if (const std::optional<Table>& table = run_->world().table;
        control.id == "friction" && table && table->frictionCurve)
      control.text = automaticText;
    if (control.id == "vary")
      std::erase_if(control.choices, [](const std::string& name) {
        return !contains(tableSweepFields(), specNamed(name, "").field);
      });
  }
  if (const std::optional<Table>& table = run_->world().table; table && table->cloth > 0)
    addStrokeControls(controls);
  const double duration = run_->duration();
  controls.push_back({.id = "time",
                      .label = tr("Time"),
                      .kind = ControlKind::Slider,
                      .panel = Panel::Playback,
                      .text = rough(run_->time(), 5),
                      .help = tr("the time within the run"),
                      .slider = {goal_ / duration, [=](double at) { return exact(at * duration); }},
                      .dimension = Dimension::Time,
                      .set = [this, duration](std::string_view text) {
                        scrub(typedNumber({0, duration}, text, "--time"));
                      }});

  const auto last = static_cast<double>(run_->motions().size() - 1);
  controls.textField("ball", "Ball number", Panel::Ball,
                     "click a ball, or type its number; then drag it, or the tip of its arrow",
                     selected_ ? std::to_string(*selected_) : "",
                     [this, last](std::string_view text) {
                       if (trimmed(text).empty()) {
                         deselect();
                         return;
                       }
                       select(wholeNumberIn({0, last}, trimmed(text), "--ball"));
                       setPlaying(false);
                     });
  // The buttons come first, so that they stay under the pointer when the selection changes.
  controls.button("add-ball", "Add a ball", Panel::Ball, "put another ball where there is room",
                  [this] { addBall(); });
  controls.button("remove-ball", "Remove", Panel::Ball, "take the selected ball out of the scene",
                  [this] { removeSelected(); });
  controls.back().enabled = selected_.has_value();
  const bool moved = std::ranges::any_of(chosen().members, [](const Member& member) {
    return member.firstStart && member.firstStart != std::get<Ball>(member.content).start;
  });
  controls.button("original", "Original start", Panel::Ball,
                  "give each ball its first position and velocity again, and keep all other edits",
                  [this] { restoreFirstStarts(); });
  controls.back().enabled = moved;
  if (const std::optional<Ball> ball = selectedBall()) addBallControls(controls, *ball);
  addWallControls(controls);
}

void SceneLab::addBallControls(Controls& controls, const Ball& ball) {
  const auto add = [&](const std::string& id, std::string_view label, double value,
                       SliderRange shown, Range allowed, std::function<void(double)> set) {
    controls.numberSlider(id, std::string(label), Panel::Ball, "of the selected ball", value, shown,
                          allowed, std::move(set));
  };
  controls.textField("ball-name", "Name", Panel::Ball, "what figures call the selected ball",
                     ball.own->name, [this](std::string_view text) {
                       const std::string name =
                           lineOfText(trimmed(text), limits::nameLetters, "--ball-name");
                       const Cursor now = cursor();
                       changeSelected([&](Ball& one) { one.own.edit().name = name; });
                       moveTo(now);
                     });

  const auto addMotion = [&](const char* id, std::string_view label, Range shown, auto partOf) {
    Motion now = ball.start;
    add(id, label, partOf(now), {shown}, anySign, [this, now, partOf](double typed) mutable {
      partOf(now) = typed;
      moveSelected(now);
    });
  };
  const Ball& first = whenSelected_;
  // Fast enough to double its speed, or to move a resting ball by twenty radii during the run.
  const double fast =
      greater(2 * length(first.start.velocity), 20 * first.radius / run_->duration());
  const Rect room =
      run_->world().room().value_or(Rect::around(first.start.position, 10 * first.radius));
  addMotion("ball-x", translatable("Position x"), {room.min.x, room.max.x},
            [](Motion& now) -> double& { return now.position.x; });
  addMotion("ball-y", translatable("Position y"), {room.min.y, room.max.y},
            [](Motion& now) -> double& { return now.position.y; });
  addMotion("ball-vx", translatable("Velocity x"), {-fast, fast},
            [](Motion& now) -> double& { return now.velocity.x; });
  addMotion("ball-vy", translatable("Velocity y"), {-fast, fast},
            [](Motion& now) -> double& { return now.velocity.y; });
  addMotion("ball-spin", translatable("Spin"), {-fast / first.radius, fast / first.radius},
            [](Motion& now) -> double& { return now.spin; });

  const auto addOwn = [&](const char* id, std::string_view label, Range allowed,
                          std::optional<double> OwnProperties::* property, double ofScene) {
    const auto set = [this, property](std::optional<double> value) {
      changeSelected([&](Ball& one) { one.own.edit().*property = value; });
    };
    add(id, label, (*ball.own.*property).value_or(ofScene), {{allowed.least, 1}}, allowed, set);
    Control& control = controls.back();
    control.help = translatable("of the selected ball; an empty field gives it the scene's value");
    control.set = [set, setTyped = control.set](std::string_view text) {
      trimmed(text).empty() ? set(std::nullopt) : setTyped(text);
    };
  };
  const World& world = run_->world();
  addOwn("ball-restitution", translatable("Restitution"), zeroToOne, &OwnProperties::restitution,
         world.material.restitution());
  addOwn("ball-friction", translatable("Friction"), frictionRange, &OwnProperties::friction,
         world.material.friction().coefficient);
  addOwn("ball-inertia", translatable("Inertia"), inertiaRange, &OwnProperties::inertia,
         world.inertia);
  add("ball-mass", translatable("Mass"), ball.mass, around(first.mass, 10), positive,
      [this](double typed) { changeSelected([=](Ball& one) { one.mass = typed; }); });
  add("ball-radius", translatable("Radius"), ball.radius, around(first.radius, 3), positive,
      [this](double typed) { changeSelected([=](Ball& one) { one.radius = typed; }); });
  using enum Dimension;
  const std::map<std::string_view, Dimension> dimensions{
      {"ball-x", Length},  {"ball-y", Length},  {"ball-vx", Speed},     {"ball-vy", Speed},
      {"ball-spin", Spin}, {"ball-mass", Mass}, {"ball-radius", Length}};
  for (Control& control : controls) {
    if (dimensions.contains(control.id)) control.dimension = dimensions.at(control.id);
  }
  controls.toggle("ball-fixed", "Fixed", Panel::Ball, "a fixed ball never moves", ball.fixed,
                  [this](bool on) { changeSelected([=](Ball& one) { one.fixed = on; }); });
}

}  // namespace locus
