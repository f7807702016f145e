#include <algorithm>
#include <array>

#include "app/viewer/scene_lab.hpp"
#include "core/scene/resolve/physics_settings.hpp"
#include "core/scene/resolve/sweep_settings.hpp"
#include "core/scene/settings/setting_text.hpp"

namespace locus {

bool SceneLab::offers(const SettingSpec& spec) const {
  const std::array<Field, 7> ofSweeps{
      &Settings::compare, &Settings::names, &Settings::guessStriker, &Settings::guessTarget,
      &Settings::frame,   &Settings::fps,   &Settings::frames};
  return spec.topic != Topic::Offsets && spec.topic != Topic::Shot &&
         spec.topic != Topic::Measuring && std::ranges::count(ofSweeps, spec.field) == 0;
}

Settings SceneLab::derivedSettings() const {
  Settings derived = settings();
  derived.integrator.set(Verlet{});
  if (experiment_->usualStep > 0) derived.dt.set(experiment_->usualStep);
  derived.duration.set(usualSceneDuration);
  derived.inertia.set(discInertia);
  derived.stiffness.set(recording_->world().material.stiffness());
  derived.dotInterval.set(recording_->duration() / usualDots);
  return derived;
}

void SceneLab::addOwnControls(Controls& controls) {
  for (Control& control : controls) {
    for (const std::string_view ofShots : {Precise::name, Sticky::name})
      std::erase(control.choices, ofShots);
  }
  const double duration = recording_->duration();
  controls.push_back({.id = "time",
                      .label = "Time",
                      .kind = ControlKind::Slider,
                      .panel = Panel::Playback,
                      .text = rough(recording_->time(), 5),
                      .help = "the time within the run",
                      .slider = {goal_ / duration, [=](double at) { return exact(at * duration); }},
                      .set = [this, duration](std::string_view text) {
                        scrub(typedNumber({0, duration}, text, "--time"));
                      }});

  const auto last = static_cast<double>(recording_->motions().size() - 1);
  controls.push_back(
      {.id = "ball",
       .label = "Ball number",
       .kind = ControlKind::TextField,
       .panel = Panel::Ball,
       .text = selected_ ? std::to_string(*selected_) : "",
       .help = "click a ball, or type its number; then drag it, or the tip of its arrow",
       .set = [this, last](std::string_view text) {
         if (trimmed(text).empty()) {
           deselect();
           return;
         }
         select(wholeNumberIn({0, last}, trimmed(text), "--ball"));
         setPlaying(false);
       }});
  if (const std::optional<Ball> ball = selectedBall()) addBallControls(controls, *ball);
  controls.push_back(button("add-ball", "Add a ball", Panel::Ball,
                            "put another ball where there is room", [this] { addBall(); }));
  controls.push_back(enabledIf(
      edited_,
      button("original", "Original start", Panel::Ball,
             "put the balls back as they were at the start of the scene that was opened", [this] {
               Scene changed = scene_;
               changed.members = original_.members;
               deselect();
               replaceScene(std::move(changed));
             })));
  addWallControls(controls);
}

void SceneLab::addBallControls(Controls& controls, const Ball& ball) {
  const auto add = [&](const std::string& id, const std::string& label, SliderRange shown,
                       Range allowed, auto valueIn) {
    Ball copy = ball;
    const double value = valueIn(copy);
    controls.push_back(numberSlider(id, label, Panel::Ball, "of the selected ball", value, shown,
                                    allowed, [this, ball, valueIn](double typed) {
                                      Ball changed = ball;
                                      valueIn(changed) = typed;
                                      changeSelected(changed);
                                    }));
  };
  controls.push_back(textField(
      "ball-name", "Name", Panel::Ball, "what figures call the selected ball", ball.own->name,
      [this, ball](std::string_view text) {
        Ball changed = ball;
        changed.own.edit().name = lineOfText(trimmed(text), limits::nameLetters, "--ball-name");
        changeSelected(changed);
      }));
  const Ball& first = whenSelected_;
  // Fast enough to double its speed, or to move a resting ball by twenty radii during the run.
  const double fast =
      greater(2 * length(first.start.velocity), 20 * first.radius / recording_->duration());
  const Rect room =
      scene_.walls.box.value_or(Rect::around(first.start.position, 10 * first.radius));
  add("ball-x", "Position x", {{room.min.x, room.max.x}}, anySign,
      [](Ball& one) -> double& { return one.start.position.x; });
  add("ball-y", "Position y", {{room.min.y, room.max.y}}, anySign,
      [](Ball& one) -> double& { return one.start.position.y; });
  add("ball-vx", "Velocity x", {{-fast, fast}}, anySign,
      [](Ball& one) -> double& { return one.start.velocity.x; });
  add("ball-vy", "Velocity y", {{-fast, fast}}, anySign,
      [](Ball& one) -> double& { return one.start.velocity.y; });
  add("ball-spin", "Spin", {{-fast / first.radius, fast / first.radius}}, anySign,
      [](Ball& one) -> double& { return one.start.spin; });
  const auto addOwn = [&](const std::string& id, const std::string& label, Range allowed,
                          std::optional<double> OwnProperties::* property, double ofScene) {
    add(id, label, {{allowed.least, 1}}, allowed, [=](Ball& one) -> double& {
      std::optional<double>& own = one.own.edit().*property;
      return own.emplace(own.value_or(ofScene));
    });
  };
  const World& world = recording_->world();
  addOwn("ball-restitution", "Restitution", zeroToOne, &OwnProperties::restitution,
         world.material.restitution());
  addOwn("ball-friction", "Friction", frictionRange, &OwnProperties::friction,
         world.material.coulomb().friction);
  addOwn("ball-inertia", "Inertia", inertiaRange, &OwnProperties::inertia, world.inertia);
  add("ball-mass", "Mass", around(first.mass, 10), positive,
      [](Ball& one) -> double& { return one.mass; });
  add("ball-radius", "Radius", around(first.radius, 3), positive,
      [](Ball& one) -> double& { return one.radius; });
  controls.push_back(toggle("ball-fixed", "Fixed", Panel::Ball, "a fixed ball never moves",
                            ball.fixed, [this, ball](bool on) {
                              Ball changed = ball;
                              changed.fixed = on;
                              changeSelected(changed);
                            }));
  controls.push_back(button("remove-ball", "Remove", Panel::Ball,
                            "take the selected ball out of the scene",
                            [this] { removeSelected(); }));
}

}  // namespace locus
