#include "app/viewer/aim_lab.hpp"

#include "core/scene/resolve/sweep_settings.hpp"
#include "core/scene/settings/setting_text.hpp"
#include "core/shot/trajectory.hpp"

namespace locus {
namespace {

constexpr double aimedRadius = 0.1;
/// Degrees. The striker misses from 21.3 on.
constexpr Range aimRange{-30, 30};
constexpr double firstAim = 10;
constexpr std::size_t mostAimedShots = 40;

Setup aimedBalls(double mass, double restitution) {
  Settings settings = defaultSettings();
  settings.contact.set(Rigid{});
  settings.speed.set(0.8);
  settings.radius.set(aimedRadius);
  settings.targetRadius.set(aimedRadius);
  settings.mass.set(mass);
  settings.restitution.set(restitution);
  Warnings ignored;
  return makeSweep(settings, Purpose::Table, ignored).setup;
}

}  // namespace

AimedShot::AimedShot(const Setup& balls, Angle aim) : setup(balls), direction(aim) {
  // A shot is simulated along x, and then turned so that the striker always starts from one place.
  const Vec2 forward = aim.direction();
  const double offset = length(start) * forward.y;
  setup.distance = length(start) * forward.x;
  result = ShotSimulator(setup).simulate(offset);
  const Trajectory trajectory(setup, offset);
  const Rect inside = table.grown(-aimedRadius);
  constexpr std::size_t mostSamples = 250;
  for (bool isOn = true; isOn && paths[0].size() < mostSamples;) {
    const Snapshot now = trajectory.at(interval * static_cast<double>(paths[0].size()));
    for (const std::size_t ball : {0U, 1U}) {
      const Motion& motion = ball == 0 ? now.striker : now.target;
      isOn &= inside.contains(paths.at(ball)
                                  .emplace_back(Motion{turned(motion.position, forward),
                                                       turned(motion.velocity, forward)})
                                  .position);
    }
    if (now.target.velocity == Vec2{}) hit = paths[0].size();
  }
}

AimLab::AimLab(const Scene& scene) : Lab(scene) {
  open();
}

Warnings AimLab::adopt(const Scene& scene) {
  const Setup balls = aimedBalls(*scene.settings.mass, *scene.settings.restitution);
  if (shot_ && balls.striker.mass == balls_.striker.mass &&
      balls.material.restitution() == balls_.material.restitution())
    return {};
  balls_ = balls;
  aimAt(shot_ ? shot_->direction : Angle::fromDegrees(firstAim));
  return {};
}

void AimLab::store(Document& document) const {
  document.screen = screen();
  document.aim = chosen().settings;
  document.aimedShots.clear();
  for (const AimedShot& shot : earlier_)
    document.aimedShots.push_back(
        {shot.setup.striker.mass, shot.setup.material.restitution(), shot.direction, shot.guess});
}

void AimLab::load(const Document& document) {
  stage_ = Stage::Aiming;
  apply({.settings = withOwnView(document.aim)});
  earlier_.clear();
  for (const AimChoice& choice : document.aimedShots)
    earlier_.emplace_back(aimedBalls(choice.mass, choice.restitution), choice.direction).guess =
        choice.guess;
  aimAt(earlier_.empty() ? shot_->direction : earlier_.back().direction);
  if (earlier_.empty() || earlier_.back().setup.striker.mass != balls_.striker.mass ||
      earlier_.back().setup.material.restitution() != balls_.material.restitution())
    return;
  shot_ = earlier_.back();
  stage_ = Stage::Done;
  time_ = AimedShot::interval * static_cast<double>(shot_->paths[0].size());
}

std::string AimLab::provenance() const {
  return "locus view" + asFlags(settings());
}

bool AimLab::offers(const SettingSpec& spec) const {
  return spec.is(&Settings::mass, &Settings::restitution);
}

void AimLab::aimAt(Angle direction) {
  if (stage_ == Stage::Flying) finishShot();
  shot_.emplace(balls_,
                Angle::fromDegrees(std::clamp(direction.degrees(), aimRange.least, aimRange.most)));
  stage_ = Stage::Aiming;
  time_ = 0;
  Lab::setPlaying(false);
}

void AimLab::goOn() {
  if (stage_ != Stage::Aiming && stage_ != Stage::Guessing) aimAt(shot_->direction);
  const bool asks =
      stage_ == Stage::Aiming && guessesFirst_ && shot_->result.outcome != Outcome::Miss;
  if (asks) shot_->guess = shot_->direction;
  stage_ = asks ? Stage::Guessing : Stage::Flying;
  Lab::setPlaying(!asks);
}

void AimLab::setPlaying(bool playing) {
  if (playing && !Lab::playing()) goOn();
}

bool AimLab::advance(double seconds) {
  if (!playing()) return false;
  time_ += seconds;
  if (stage_ == Stage::Explaining) {
    Lab::setPlaying(time_ < explanationTimes.back());
  } else if (time_ >= AimedShot::interval * static_cast<double>(shot_->paths[0].size())) {
    finishShot();
  }
  return true;
}

void AimLab::finishShot() {
  stage_ = Stage::Done;
  Lab::setPlaying(false);
  if (earlier_.size() == mostAimedShots) earlier_.erase(earlier_.begin());
  earlier_.push_back(*shot_);
  noteEdit();
}

void AimLab::step(Direction direction) {
  const Angle turn = Angle::fromDegrees(direction == Direction::Back ? 1 : -1);
  if (stage_ == Stage::Guessing) {
    shot_->guess = shot_->guess.value_or(Angle{}) + turn * 5;
  } else {
    aimAt(shot_->direction + turn);
  }
}

void AimLab::restart() {
  aimAt(Angle::fromDegrees(firstAim));
  if (!earlier_.empty()) noteEdit();
  earlier_.clear();
}

bool AimLab::grab(Vec2 point, double slack) {
  if (stage_ == Stage::Explaining) {
    aimAt(shot_->direction);
    return false;
  }
  if (!AimedShot::table.grown(slack).contains(turned(point, {along_.x, -along_.y}))) return false;
  drag(point);
  return true;
}

void AimLab::drag(Vec2 point) {
  point = turned(point, {along_.x, -along_.y});
  if (stage_ == Stage::Guessing) {
    shot_->guess = heading(point - shot_->paths[0][shot_->hit - 1].position);
    return;
  }
  // Pulling back from the striker aims as a catapult does. On the striker itself there is no
  // direction yet.
  const Vec2 pull = point - AimedShot::start;
  aimAt(length(pull) < aimedRadius / 2 ? shot_->direction
                                       : heading(pull * std::copysign(1, pull.x)));
}

void AimLab::release() {
  if (stage_ == Stage::Aiming || stage_ == Stage::Guessing) goOn();
}

void AimLab::addOwnControls(Controls& controls) {
  controls.front().label = translatable("Mass of the red ball (kg)");
  controls.front().slider = sliderOver(around(1, 5), *settings().mass);
  controls.back().panel = Panel::Balls;
  controls.button("shoot", "Shoot", Panel::Playback, "", [this] { goOn(); });
  controls.button("why", "Why?", Panel::Playback, "", [this] {
    stage_ = Stage::Explaining;
    time_ = 0;
    Lab::setPlaying(true);
  });
  controls.back().enabled =
      (stage_ == Stage::Done || stage_ == Stage::Explaining) && shot_->result.separation();
  if (stage_ == Stage::Guessing) {
    controls.numberSlider("guess", "Guess (°)", Panel::Playback, "",
                          std::round(shot_->guess.value_or(Angle{}).degrees()), {{-180, 180}},
                          {-180, 180},
                          [this](double degrees) { shot_->guess = Angle::fromDegrees(degrees); });
  } else {
    controls.numberSlider("aim", "Aim (°)", Panel::Playback, "",
                          std::round(10 * shot_->direction.degrees()) / 10, {aimRange}, aimRange,
                          [this](double degrees) { aimAt(Angle::fromDegrees(degrees)); });
  }
  // Angles rise to the left, and the slider must move as the arrow does.
  Slider& slider = controls.back().slider;
  slider = {1 - slider.position, [textAt = slider.textAt](double at) { return textAt(1 - at); }};
  controls.toggle("guess-first", "Guess first", Panel::Balls, "", guessesFirst_, [this](bool on) {
    guessesFirst_ = on;
    aimAt(shot_->direction);
  });
  controls.button("clear", "Clear", Panel::Balls, "take the faint shots away",
                  [this] { restart(); });
  controls.back().enabled = !earlier_.empty();
}

}  // namespace locus
