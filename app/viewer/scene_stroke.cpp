// Playing a shot on a table: the aim, the speed and where the tip strikes.

#include "app/viewer/scene_lab.hpp"
#include "core/base/text.hpp"
#include "core/scene/file/library.hpp"
#include "core/scene/settings/setting_text.hpp"
#include "core/scene/settings/tables.hpp"

namespace locus {
namespace {

/// In radii from the centre. Any farther, the tip would slip off the ball.
constexpr Range usualTips{-0.5, 0.5};

/// Five digits are finer than a pointer, and keep a saved file readable.
double toFiveDigits(double number) {
  return rounded(number, 5);
}

}  // namespace

void SceneLab::changeStroke(const std::function<void(Stroke&)>& change) {
  const World& world = run_->world();
  Stroke stroke = Stroke::of(world.balls[striker()]);
  change(stroke);
  Scene changed = loci_ ? chosen() : withSingleBalls();
  if (loci_) {
    const TableSweep& sweep = loci_->sweep;
    unset(changed.settings, {&Settings::offset});
    changed.settings.cut.set(toFiveDigits(sweep.cutAt(sweep.offsetOf(stroke.direction)).degrees()));
    changed.settings.speed.set(toFiveDigits(greater(stroke.speed, limits::smallest)));
    changed.settings.roll.set(toFiveDigits(stroke.roll));
    changed.settings.spin.set(toFiveDigits(stroke.spin));
  } else {
    Member& member = changed.members[striker()];
    auto& ball = std::get<Ball>(member.content);
    stroke.giveTo(ball, world);
    ball.start = {ball.start.position,
                  {toFiveDigits(ball.start.velocity.x), toFiveDigits(ball.start.velocity.y)},
                  toFiveDigits(stroke.spin)};
    member.firstStart = ball.start;
  }
  replaceScene(std::move(changed));
}

void SceneLab::aimAt(Vec2 point) {
  changeStroke([&](Stroke& stroke) {
    stroke.direction = heading(point - run_->world().balls[striker()].start.position);
    if (stroke.speed == 0) stroke.speed = mediumStroke;
  });
}

void SceneLab::addStrokeControls(Controls& controls) {
  const Ball& ball = run_->world().balls[striker()];
  const Stroke now = Stroke::of(ball);
  const double radius = ball.radius;
  // A level blow this far from the centre, in radii, makes the rim move as fast as the ball.
  const double inertia = run_->world().inertiaOf(ball);
  const auto add = [&](const char* id, std::string_view label, std::string_view help, double value,
                       Range shown, Range allowed,
                       const std::function<void(Stroke&, double)>& set) {
    controls.numberSlider(id, std::string(label), Panel::Stroke, std::string(help),
                          toFiveDigits(value), {shown}, allowed, [this, set](double typed) {
                            changeStroke([&](Stroke& stroke) { set(stroke, typed); });
                          });
  };
  if (loci_) {
    const TableSweep& sweep = loci_->sweep;
    controls.numberSlider("cut", "Cut angle", Panel::Stroke, "drag on the cloth to aim",
                          toFiveDigits(sweep.cutAt(sweep.offsetOf(now.direction)).degrees()),
                          {{-90, 90}}, {-90, 90}, [this](double degrees) {
                            edit(&Settings::cut, exact(degrees));
                            setPlaying(false);
                          });
  } else {
    add("direction", translatable("Direction"), translatable("drag on the cloth to aim"),
        now.direction.degrees(), {-180, 180}, {-360, 360},
        [](Stroke& stroke, double degrees) { stroke.direction = Angle::fromDegrees(degrees); });
  }
  add("speed", translatable("Speed"), translatable("the striker's speed"), now.speed, {0.1, 10},
      positive, [](Stroke& stroke, double speed) {
        if (stroke.speed > 0) stroke.spin *= speed / stroke.speed;
        stroke.speed = speed;
      });
  controls.back().dimension = Dimension::Speed;
  add("tip-height", translatable("Tip height"),
      translatable("in radii above the centre: 0.4 rolls, 0 stuns, and below 0 draws"),
      now.roll * inertia, usualTips, {-1, 1},
      [=](Stroke& stroke, double height) { stroke.roll = height / inertia; });
  add("tip-side", translatable("Tip to the right"),
      translatable("in radii from the centre, which gives side spin"),
      now.speed > 0 ? now.spin * radius * inertia / now.speed : 0, usualTips, {-1, 1},
      [=](Stroke& stroke, double side) { stroke.spin = side * stroke.speed / (radius * inertia); });
}

void SceneLab::changeTable(std::string_view name) {
  const std::optional<StandardTable> before = standardTableOf(settings());
  Scene changed = withSingleBalls();
  const SettingSpec& spec = specOf(&Settings::table);
  assign(changed.settings, spec, name, spec.flag());
  const std::optional<StandardTable> game = standardTableOf(changed.settings);
  if (game && !before) {
    // These balls and walls are of another scale, so the table comes with two of its own.
    changed = findBuiltInScene("cue").value_or(changed);
    changed.name = chosen().name;
    changed.settings = withOwnView(changed.settings);
    unset(changed.settings, tableSweepFields());
    unset(changed.settings,
          {&Settings::striker, &Settings::target, &Settings::vary, &Settings::from, &Settings::to});
  }
  const double oldLength =
      standardTableOf(before ? settings() : changed.settings).value_or(StandardTable{}).bed.x;
  assign(changed.settings, spec, name, spec.flag());
  for (Member& member : changed.members) {
    if (!game) break;
    auto& ball = std::get<Ball>(member.content);
    ball.start.position = Rect{{}, game->bed}
                              .grown(-game->ballRadius)
                              .clamp(ball.start.position * (game->bed.x / oldLength));
    ball.radius = game->ballRadius;
    ball.mass = game->ballMass;
    member.firstStart.reset();
  }
  if (before && !game) {
    changed.walls.box = run_->world().room();
    changed.settings.contact.set(Rigid{});
    changed.settings.cloth.set(before->cloth);
    changed.settings.rollingResistance.set(before->rollingResistance);
  }
  if (game) changed.walls.box.reset();
  changed.settings = withTableDefaults(changed.settings);
  replaceScene(std::move(changed));
  extent_ = framingOf(*run_);
}

}  // namespace locus
